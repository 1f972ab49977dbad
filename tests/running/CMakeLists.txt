add_library(upsweep_test_running STATIC running.c cases.c tables.c backends.c)
target_link_libraries(upsweep_test_running PUBLIC upsweep_test_support upsweep_catalog upsweep_analysis)
