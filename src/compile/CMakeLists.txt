upsweep_layer(compile LINKS upsweep_trace)
