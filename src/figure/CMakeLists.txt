upsweep_layer(figure LINKS upsweep_analysis upsweep_cost upsweep_bench m)
target_link_libraries(upsweep_figure PRIVATE PkgConfig::FRIBIDI PkgConfig::UNIBREAK)
