add_library(upsweep_test_checking STATIC checking.c)
target_link_libraries(upsweep_test_checking PUBLIC upsweep_test_support upsweep_check)
add_dependencies(upsweep_test_checking upsweep)
upsweep_tests(LINKS upsweep_test_checking)
# A fixture's host code copies from a device pointer, and upsweep must be the one to catch that.
set_property(TEST test_styles APPEND PROPERTY ENVIRONMENT ASAN_OPTIONS=replace_intrin=0)
