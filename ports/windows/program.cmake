# Links upsweep.exe, and makes its installer.

set(here "${CMAKE_CURRENT_LIST_DIR}")
file(GLOB c_library "${here}/c_library/*.c")
target_sources(upsweep PRIVATE ${c_library})
include("${here}/linker_files.cmake")
set_target_properties(upsweep PROPERTIES LINKER_LANGUAGE CXX LINK_DEPENDS "${here}/upsweep.manifest")
# With -O0, zig links the C library that it has built already for CMake's own tests.
# A user's main() gets the 8 MiB of stack that Linux gives.
target_link_options(upsweep PRIVATE -O0 -Wl,--stack,0x800000 "${here}/upsweep.manifest")

set(icon "${PROJECT_BINARY_DIR}/upsweep.ico")
file(CONFIGURE OUTPUT upsweep.rc CONTENT "1 ICON \"upsweep.ico\"\n")
add_custom_command(
  OUTPUT "${icon}"
  COMMAND rsvg-convert -w 256 "${here}/../web/site/icon.svg" -o icon-256.png
  COMMAND rsvg-convert -w 32 "${here}/../web/site/icon.svg" -o icon-32.png
  COMMAND icotool --create --output "${icon}" icon-32.png --raw icon-256.png
  VERBATIM)
add_custom_target(icon DEPENDS "${icon}")
add_dependencies(upsweep icon)
target_link_options(upsweep PRIVATE "${PROJECT_BINARY_DIR}/upsweep.rc")

# zig links parts of MinGW-w64 and of LLVM into the program.
get_filename_component(zig "${CMAKE_C_COMPILER}/../../ziglang/lib" ABSOLUTE)
upsweep_write_licences("${zig}/libc/mingw/COPYING" "${zig}/libcxx/LICENSE.TXT")
set(installer "${PROJECT_BINARY_DIR}/upsweep-${PROJECT_VERSION}-setup.exe")
add_custom_command(
  OUTPUT "${installer}"
  COMMAND makensis -V2 "-DVERSION=${PROJECT_VERSION}" "-DBUILD=${PROJECT_BINARY_DIR}"
          "-DSOURCE=${PROJECT_SOURCE_DIR}" "-DOUTPUT=${installer}" "${here}/installer.nsi"
  DEPENDS upsweep "${here}/installer.nsi"
  VERBATIM)
add_custom_target(installer DEPENDS "${installer}")
