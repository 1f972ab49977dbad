upsweep_layer(figure LINKS upsweep_analysis upsweep_cost upsweep_bench m)
