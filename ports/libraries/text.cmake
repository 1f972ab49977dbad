# Unicode, fonts and shaping.

library(utf8proc utf8proc FILES utf8proc.c HEADERS utf8proc.h DEFINES UTF8PROC_STATIC)
describe(libutf8proc 2.9.0 LIBS -lutf8proc CFLAGS -DUTF8PROC_STATIC)
licence(utf8proc LICENSE.md)

library(unibreak libunibreak/src FILES *break.c *def.c unibreakbase.c linebreakdata.c
        HEADERS *break.h unibreakbase.h)
describe(libunibreak 6.1 LIBS -lunibreak)
licence(libunibreak LICENCE)

set(FRIBIDI_VERSION 1.0.16)
set(FRIBIDI_MAJOR_VERSION 1)
set(FRIBIDI_MINOR_VERSION 0)
set(FRIBIDI_MICRO_VERSION 16)
set(FRIBIDI_INTERFACE_VERSION 4)
set(SIZEOF_INT 4)
public_header(fribidi fribidi/lib/fribidi-config.h.in fribidi-config.h)
library(fribidi fribidi/lib FILES *.c HEADERS fribidi*.h
        DEFINES HAVE_STDLIB_H HAVE_STRING_H HAVE_STRINGS_H HAVE_STRINGIZE STDC_HEADERS)
target_compile_definitions(fribidi PUBLIC FRIBIDI_LIB_STATIC)
describe(fribidi ${FRIBIDI_VERSION} LIBS -lfribidi CFLAGS -DFRIBIDI_LIB_STATIC)
licence(fribidi COPYING)

# TrueType and OpenType only.
file(CONFIGURE OUTPUT "${made}/freetype/modules.h" CONTENT "\
FT_USE_MODULE(FT_Module_Class, autofit_module_class)
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, pshinter_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)
FT_USE_MODULE(FT_Renderer_Class, ft_raster1_renderer_class)
")
set(base base bbox bitmap debug fstype glyph init mm stroke synth system type1)
list(TRANSFORM base REPLACE ".+" "base/ft\\0.c")
library(freetype freetype/src
        FILES ${base} autofit/autofit.c truetype/truetype.c cff/cff.c psaux/psaux.c psnames/psnames.c
              pshinter/pshinter.c sfnt/sfnt.c smooth/smooth.c raster/raster.c gzip/ftgzip.c
        DEFINES FT2_BUILD_LIBRARY "FT_CONFIG_MODULES_H=<modules.h>" FT_CONFIG_OPTION_SYSTEM_ZLIB
        USES z)
target_include_directories(freetype PUBLIC "${SOURCES}/freetype/include")
install(DIRECTORY "${SOURCES}/freetype/include/" TYPE INCLUDE)
describe(freetype2 26.2.20 LIBS -lfreetype REQUIRES zlib)
licence(freetype LICENSE.TXT docs/FTL.TXT)

library(harfbuzz harfbuzz/src FILES harfbuzz.cc DEFINES HB_LEAN HB_MINI HAVE_FREETYPE USES freetype)
if(NOT WITH_THREADS)
  target_compile_definitions(harfbuzz PRIVATE HB_NO_MT)
endif()
# The lean build still refers to its opening of files, which MinGW's linker does not overlook.
if(WIN32)
  file(CONFIGURE OUTPUT "${made}/harfbuzz/override.h" CONTENT "#undef HB_NO_OPEN\n")
  target_compile_definitions(harfbuzz PRIVATE "HB_CONFIG_OVERRIDE_H=<override.h>")
endif()
describe(harfbuzz 10.2.0 LIBS -lharfbuzz REQUIRES freetype2)
licence(harfbuzz COPYING)

set(RAQM_VERSION 0.10.2)
set(RAQM_VERSION_MAJOR 0)
set(RAQM_VERSION_MINOR 10)
set(RAQM_VERSION_MICRO 2)
public_header(raqm raqm/src/raqm-version.h.in raqm-version.h)
library(raqm raqm/src FILES raqm.c HEADERS raqm.h USES harfbuzz fribidi)
describe(raqm ${RAQM_VERSION} LIBS -lraqm REQUIRES harfbuzz fribidi)
licence(raqm COPYING)
