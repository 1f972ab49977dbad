# One folder for each layer under test, each with its own CMakeLists.txt.

file(GLOB support_sources CONFIGURE_DEPENDS "support/*.c")
add_library(upsweep_test_support STATIC ${support_sources})
target_include_directories(upsweep_test_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(upsweep_test_support PUBLIC upsweep_compile PkgConfig::CMOCKA)
target_compile_definitions(upsweep_test_support PUBLIC
                           UPSWEEP_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           UPSWEEP_PROGRAM="${PROJECT_BINARY_DIR}/upsweep")

file(GLOB folders CONFIGURE_DEPENDS "*/CMakeLists.txt")
foreach(folder IN LISTS folders)
  get_filename_component(folder "${folder}" DIRECTORY)
  add_subdirectory("${folder}")
endforeach()
