upsweep_layer(check LINKS upsweep_catalog upsweep_analysis)
# A user's kernel is loaded into the program, and calls its CPU scheduler.
target_link_options(upsweep_check INTERFACE "LINKER:--export-dynamic-symbol=cpu_*")
