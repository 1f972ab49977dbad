upsweep_layer(app LINKS upsweep_export upsweep_paint upsweep_catalog upsweep_analysis upsweep_input
                        upsweep_check upsweep_program upsweep_editor upsweep_exercise PkgConfig::SDL2)
