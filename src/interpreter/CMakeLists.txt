upsweep_layer(interpreter LINKS upsweep_ptx m)
