upsweep_tests(LINKS upsweep_compile)
# It stands in for the runtime, whose entry the compiled library looks for.
set_target_properties(test_compile PROPERTIES ENABLE_EXPORTS ON)
