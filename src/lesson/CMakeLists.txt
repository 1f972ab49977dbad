upsweep_layer(lesson LINKS upsweep_catalog upsweep_program upsweep_figure PkgConfig::MD4C PkgConfig::JANSSON
              PkgConfig::LIBZIP PkgConfig::ZLIB)
