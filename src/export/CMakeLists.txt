upsweep_layer(export LINKS upsweep_paint PkgConfig::LIBPNG PkgConfig::LIBZIP)
