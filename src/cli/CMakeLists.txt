upsweep_layer(cli LINKS upsweep_compile upsweep_catalog upsweep_bench upsweep_analysis upsweep_check PkgConfig::JANSSON upsweep_export upsweep_marking upsweep_app)

add_executable(upsweep main.c)
target_link_libraries(upsweep PRIVATE upsweep_cli)
set_target_properties(upsweep PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
