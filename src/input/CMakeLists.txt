upsweep_layer(input LINKS upsweep_trace)
