upsweep_layer(paint LINKS upsweep_figure PkgConfig::CAIRO PkgConfig::FONTCONFIG)
