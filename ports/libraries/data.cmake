# Compression, archives, PNG, JSON and Markdown.

library(z zlib FILES *.c EXCEPT "/(gz[a-z]+|infback)\\.c$" HEADERS zlib.h zconf.h)
describe(zlib 1.3.1 LIBS -lz)
licence(zlib LICENSE)

public_header(png libpng1.6/scripts/pnglibconf.h.prebuilt pnglibconf.h)
library(png libpng1.6 FILES png*.c EXCEPT pngtest HEADERS png.h pngconf.h
        DEFINES PNG_ARM_NEON_OPT=0 USES z)
describe(libpng 1.6.48 LIBS -lpng REQUIRES zlib)
licence(libpng1.6 LICENSE)

library(md4c md4c/src FILES md4c.c HEADERS md4c.h DEFINES MD4C_USE_UTF8)
describe(md4c 0.5.2 LIBS -lmd4c)
licence(md4c LICENSE.md)

set(JANSSON_WITHOUT_TESTS ON)
foreach(part JANSSON_EXAMPLES JANSSON_BUILD_DOCS JANSSON_INSTALL USE_URANDOM USE_WINDOWS_CRYPTOAPI)
  set(${part} OFF)
endforeach()
add_subdirectory("${SOURCES}/jansson" jansson)
install(TARGETS jansson)
install(DIRECTORY "${PROJECT_BINARY_DIR}/jansson/include/" TYPE INCLUDE)
describe(jansson 2.14 LIBS -ljansson)
licence(jansson LICENSE)

foreach(part COMMONCRYPTO GNUTLS MBEDTLS OPENSSL WINDOWS_CRYPTO BZIP2 LZMA ZSTD)
  set(ENABLE_${part} OFF)
endforeach()
foreach(part BUILD_TOOLS BUILD_REGRESS BUILD_OSSFUZZ BUILD_EXAMPLES BUILD_DOC LIBZIP_DO_INSTALL)
  set(${part} OFF)
endforeach()
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set(HAVE_ARC4RANDOM OFF)  # It came with glibc 2.36, which Ubuntu 22.04 lacks.
endif()
set(ZLIB_INCLUDE_DIR "${SOURCES}/zlib")
set(ZLIB_LIBRARY z)
add_library(ZLIB::ZLIB ALIAS z)
add_subdirectory("${SOURCES}/libzip" libzip)
install(TARGETS zip)
install(FILES "${SOURCES}/libzip/lib/zip.h" "${PROJECT_BINARY_DIR}/libzip/zipconf.h" TYPE INCLUDE)
describe(libzip 1.11.3 LIBS -lzip REQUIRES zlib)
licence(libzip LICENSE)
