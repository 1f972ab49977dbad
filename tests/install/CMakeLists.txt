upsweep_tests(LINKS upsweep_cli_testing upsweep_cli)
add_dependencies(test_install upsweep_described)
target_compile_definitions(test_install PRIVATE UPSWEEP_BINARY_DIR="${PROJECT_BINARY_DIR}"
                           UPSWEEP_CMAKE="${CMAKE_COMMAND}")
