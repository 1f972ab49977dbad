target_link_options(upsweep PRIVATE -s LINKER:--as-needed,--gc-sections)
upsweep_write_licences()
