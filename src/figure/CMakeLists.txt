upsweep_layer(figure LINKS upsweep_analysis upsweep_cost upsweep_bench m)
target_link_libraries(upsweep_figure PRIVATE PkgConfig::FRIBIDI PkgConfig::UNIBREAK)
target_include_directories(upsweep_figure SYSTEM PRIVATE "${STB_FOLDER}")
# Its JPEG code lets integers wrap.
set_source_files_properties(stb.c PROPERTIES COMPILE_OPTIONS "-fwrapv;-fno-sanitize=undefined")
