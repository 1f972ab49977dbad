# Cairo, for images, PNG and PDF, with FreeType's fonts and no fontconfig.

set(PIXMAN_VERSION_MAJOR 0)
set(PIXMAN_VERSION_MINOR 44)
set(PIXMAN_VERSION_MICRO 0)
public_header(pixman pixman/pixman/pixman-version.h.in pixman-version.h)
library(pixman pixman/pixman FILES *.c
        EXCEPT "-(arm-[a-z]+|mips-dspr2|mmx|region|rvv|ssse3|vmx)\\.c$|-sse2" DEFINES PACKAGE=pixman)
if(WITH_THREADS)
  target_compile_definitions(pixman PRIVATE TLS=__thread)
else()
  target_compile_definitions(pixman PRIVATE PIXMAN_NO_TLS)
endif()
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  target_sources(pixman PRIVATE "${SOURCES}/pixman/pixman/pixman-sse2.c")
  target_compile_definitions(pixman PRIVATE USE_SSE2)
elseif(EMSCRIPTEN)
  set(vector_files "${SOURCES}/pixman/pixman/pixman-sse2.c" pixman-wasm.c)
  target_sources(pixman PRIVATE ${vector_files})
  set_source_files_properties(${vector_files} PROPERTIES COMPILE_OPTIONS "-msimd128;-msse2;-DUSE_SSE2")
  set_source_files_properties("${SOURCES}/pixman/pixman/pixman-x86.c" PROPERTIES HEADER_FILE_ONLY ON)
endif()
licence(pixman COPYING)

set(features "")
foreach(feature IMAGE_SURFACE RECORDING_SURFACE OBSERVER_SURFACE MIME_SURFACE PDF_SURFACE
        PNG_FUNCTIONS FT_FONT USER_FONT)
  string(APPEND features "#define CAIRO_HAS_${feature} 1\n")
endforeach()
file(CONFIGURE OUTPUT "${made}/cairo/cairo-features.h"
     CONTENT "#define CAIRO_FEATURES_H\n#define CAIRO_WIN32_STATIC_BUILD 1\n${features}")
install(FILES "${made}/cairo/cairo-features.h" TYPE INCLUDE)
file(CONFIGURE OUTPUT "${made}/cairo/config.h" CONTENT "#define _GNU_SOURCE 1\n")
library(cairo cairo/src FILES cairo*.c
        EXCEPT "/cairo-(image-mask|xlib|xcb|quartz|script|ps|svg-surface|tee)[^/]*$"
        HEADERS cairo.h cairo-version.h cairo-deprecated.h cairo-ft.h cairo-pdf.h
        DEFINES CAIRO_COMPILATION HAVE_STDINT_H HAVE_UINT64_T HAVE_C11_ATOMIC_PRIMITIVES HAVE_UNISTD_H
                HAVE_FT_GET_X11_FONT_FORMAT HAVE_FT_LOAD_SFNT_TABLE HAVE_FT_GLYPHSLOT_EMBOLDEN
                HAVE_FT_GLYPHSLOT_OBLIQUE HAVE_FT_DONE_MM_VAR SIZEOF_INT=4 SIZEOF_LONG_LONG=8
                SIZEOF_LONG=__SIZEOF_LONG__ SIZEOF_VOID_P=${CMAKE_SIZEOF_VOID_P}
        USES pixman freetype png)
if(WITH_THREADS)
  target_compile_definitions(cairo PRIVATE CAIRO_HAS_PTHREAD CAIRO_HAS_REAL_PTHREAD)
else()
  target_compile_definitions(cairo PRIVATE CAIRO_NO_MUTEX)
endif()
describe(cairo 1.18.4 LIBS -lcairo -lpixman REQUIRES libpng freetype2)
describe(cairo-ft 1.18.4 REQUIRES cairo)
describe(cairo-pdf 1.18.4 REQUIRES cairo)
licence(cairo COPYING COPYING-LGPL-2.1 COPYING-MPL-1.1)
