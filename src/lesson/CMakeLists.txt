upsweep_layer(lesson LINKS upsweep_catalog upsweep_figure PkgConfig::MD4C PkgConfig::JANSSON)
