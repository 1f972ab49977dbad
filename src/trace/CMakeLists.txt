upsweep_layer(trace LINKS upsweep_base PkgConfig::JANSSON PkgConfig::ZLIB)
