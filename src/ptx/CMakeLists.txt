upsweep_layer(ptx LINKS upsweep_trace)
