upsweep_layer(catalog LINKS upsweep_device upsweep_input)
