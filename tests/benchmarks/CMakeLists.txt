# Not a test, since its figures depend on the machine: build/benchmark [app | PART OF A CASE'S NAME]
file(GLOB sources CONFIGURE_DEPENDS "*.c")
add_executable(benchmark ${sources})
target_link_libraries(benchmark PRIVATE upsweep_test_support upsweep_exercise upsweep_app)
add_dependencies(benchmark upsweep)
set_target_properties(benchmark PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
