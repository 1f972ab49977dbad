upsweep_tests(LINKS upsweep_cli)
target_sources(test_manual PRIVATE tables.c)
string(JOIN " " layers ${UPSWEEP_LAYERS})
target_compile_definitions(test_manual PRIVATE UPSWEEP_LAYERS="${layers}"
                           FRESH_PAGES="${CMAKE_CURRENT_BINARY_DIR}")
