# The C and C++ libraries that a user's host code is linked with, compiled into the program as the
# table LINKER_FILES. zig would build them on the user's machine, which takes minutes, and cannot
# under Wine. They are whatever zig links into a small DLL here.

set(folder "${PROJECT_BINARY_DIR}/linker_files")
if(NOT EXISTS "${folder}/table.c")
  find_program(OBJCOPY llvm-objcopy REQUIRED)
  file(WRITE "${folder}/small.cpp" "int main() {}\n")
  execute_process(COMMAND "${CMAKE_COMMAND}" -E env ZIG_VERBOSE_LINK=1 "${CMAKE_CXX_COMPILER}" -g0
                          -shared small.cpp -o small.dll
                  WORKING_DIRECTORY "${folder}" ERROR_VARIABLE line COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL " /[^ \n]*(\\.lib|/dllcrt2\\.obj)" paths "${line}")
  list(FILTER paths EXCLUDE REGEX "ubsan")
  set(arrays "")
  set(rows "")
  foreach(path IN LISTS paths)
    string(STRIP "${path}" path)
    get_filename_component(name "${path}" NAME)
    string(MAKE_C_IDENTIFIER "${name}" array)
    file(COPY_FILE "${path}" "${folder}/${name}")
    # The rest only name what the system's DLLs have.
    if(name MATCHES "c\\+\\+|mingw|unwind|compiler_rt|zigc|dllcrt")
      execute_process(COMMAND "${OBJCOPY}" --strip-debug "${folder}/${name}" COMMAND_ERROR_IS_FATAL ANY)
    endif()
    string(APPEND arrays "static const unsigned char ${array}[] = {\n#embed \"${name}\"\n};\n")
    string(APPEND rows "    {\"${name}\", (const char *)${array}, sizeof ${array}},\n")
  endforeach()
  file(WRITE "${folder}/table.c"
       "#include \"base/resource.h\"\n${arrays}const Resource LINKER_FILES[] = {\n${rows}    {0}};\n")
endif()
target_sources(upsweep PRIVATE "${folder}/table.c")
set_source_files_properties("${folder}/table.c" TARGET_DIRECTORY upsweep
                            PROPERTIES COMPILE_OPTIONS -Wno-c23-extensions)
