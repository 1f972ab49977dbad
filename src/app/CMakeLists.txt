upsweep_layer(app LINKS upsweep_export upsweep_paint upsweep_catalog upsweep_analysis upsweep_input
                        PkgConfig::SDL2)
