# Script: writes OUTPUT, a C file that holds each of FILES (paths below ROOT), sorted by path, in an
# array called TABLE.

set(arrays "")
set(rows "")
set(number 0)
list(SORT FILES)
foreach(path IN LISTS FILES)
  file(READ "${ROOT}/${path}" hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND arrays
         "static _Alignas(8) const unsigned char file_${number}[] = {${bytes}0};\n")
  string(APPEND rows
         "    {\"${path}\", (const char *)file_${number}, sizeof file_${number} - 1},\n")
  math(EXPR number "${number} + 1")
endforeach()
file(WRITE "${OUTPUT}" "#include \"base/resource.h\"\n\n${arrays}\n"
     "const Resource ${TABLE}[] = {\n${rows}    {NULL, NULL, 0}};\n")
