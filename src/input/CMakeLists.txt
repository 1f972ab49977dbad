upsweep_layer(input LINKS upsweep_trace)
target_link_libraries(upsweep_input PRIVATE PkgConfig::UTF8PROC)
