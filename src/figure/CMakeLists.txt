upsweep_layer(figure LINKS upsweep_analysis m)
