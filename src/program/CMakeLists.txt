upsweep_layer(program LINKS upsweep_runtime)
