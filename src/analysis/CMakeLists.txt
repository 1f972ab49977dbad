upsweep_layer(analysis LINKS upsweep_trace)
