#include "paint/platform/system_fonts.h"

#include <stdio.h>

#include "base/platform/environment.h"
#include "paint/platform/font_scan.h"

SystemFont system_fonts_find(Font font, uint32_t character) {
  // The interface's own fonts: Latin, Arabic and Hebrew; Chinese; Korean; Indic; Thai; symbols.
  static const char *const FAVOURITES[] = {"segoeui.ttf",  "msyh.ttc",    "malgun.ttf",
                                           "Nirmala.ttf",  "Nirmala.ttc", "LeelawUI.ttf",
                                           "seguisym.ttf", NULL};
  (void)font;
  const char *windows = environment_variable("WINDIR");
  char folder[FILENAME_MAX];
  snprintf(folder, sizeof folder, "%s/Fonts", windows ? windows : "C:/Windows");
  return font_scan_find(folder, FAVOURITES, character);
}

void system_fonts_release(void) {
  font_scan_release();
}
