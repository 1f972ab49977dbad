# upsweep_layer(NAME [LINKS ...]): the static library upsweep_NAME, of every .c file in and below
# the current directory except main.c and other hosts' files.
function(upsweep_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "LINKS")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "*.c")
  list(FILTER sources EXCLUDE REGEX "/main\\.c$")
  upsweep_keep_host_sources(sources)
  add_library(upsweep_${name} STATIC ${sources})
  target_include_directories(upsweep_${name} PUBLIC "${PROJECT_SOURCE_DIR}/src")
  target_link_libraries(upsweep_${name} PUBLIC ${layer_LINKS})
endfunction()

# upsweep_tests([LINKS ...]): a program and a CTest test for each test_*.c in the current
# directory. A program that exits with 77 is reported as skipped.
function(upsweep_tests)
  cmake_parse_arguments(PARSE_ARGV 0 tests "" "" "LINKS")
  file(GLOB sources CONFIGURE_DEPENDS "test_*.c")
  foreach(source IN LISTS sources)
    get_filename_component(name "${source}" NAME_WE)
    add_executable(${name} "${source}")
    target_link_libraries(${name} PRIVATE upsweep_test_support ${tests_LINKS})
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)
  endforeach()
endfunction()
