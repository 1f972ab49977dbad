upsweep_layer(export LINKS upsweep_paint upsweep_lesson PkgConfig::ZLIB PkgConfig::LIBZIP)
