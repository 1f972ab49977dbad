upsweep_layer(editor LINKS upsweep_compile)
