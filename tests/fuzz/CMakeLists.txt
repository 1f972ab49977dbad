add_library(upsweep_fuzz_readers STATIC readers.c ptx_readers.c)
target_include_directories(upsweep_fuzz_readers PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(upsweep_fuzz_readers PUBLIC upsweep_export upsweep_check upsweep_exercise
                      upsweep_editor upsweep_interpreter)
upsweep_tests(LINKS upsweep_fuzz_readers)

if(UPSWEEP_FUZZ)
  add_executable(fuzzer fuzzer.c)
  target_link_libraries(fuzzer PRIVATE upsweep_fuzz_readers)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
