# Links upsweep.exe.

set(here "${CMAKE_CURRENT_LIST_DIR}")
file(GLOB c_library "${here}/c_library/*.c")
target_sources(upsweep PRIVATE ${c_library})
set_target_properties(upsweep PROPERTIES LINKER_LANGUAGE CXX LINK_DEPENDS "${here}/upsweep.manifest")
# A user's main() gets the 8 MiB of stack that Linux gives, and a crash's handler has one more.
target_link_options(upsweep PRIVATE -s -O2 -Wl,--stack,0x900000 "${here}/upsweep.manifest")
target_link_libraries(upsweep PRIVATE shlwapi)
