#include "paint/platform/system_fonts.h"

#include <stddef.h>

#include "paint/platform/font_scan.h"

SystemFont system_fonts_find(Font font, uint32_t character) {
  static const char *const FAVOURITES[] = {
      "Helvetica.ttc",     "Hiragino Sans GB.ttc",           "GeezaPro.ttc",
      "Apple Symbols.ttf", "Supplemental/Arial Unicode.ttf", NULL};
  (void)font;
  return font_scan_find("/System/Library/Fonts", FAVOURITES, character);
}

void system_fonts_release(void) {
  font_scan_release();
}
