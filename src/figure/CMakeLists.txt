upsweep_layer(figure LINKS $<TARGET_NAME_IF_EXISTS:upsweep_analysis> upsweep_trace m)
