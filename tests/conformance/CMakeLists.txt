add_library(upsweep_test_forms STATIC answers.c forms.c gpu.c operands.c patterns.c random_kernel.c)
target_link_libraries(upsweep_test_forms PUBLIC upsweep_test_support upsweep_compile)
upsweep_tests(LINKS upsweep_test_forms upsweep_interpreter)

add_executable(record_answers EXCLUDE_FROM_ALL record_answers.c)
target_link_libraries(record_answers PRIVATE upsweep_test_forms)
