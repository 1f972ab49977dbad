#include "paint/platform/system_fonts.h"

#include <fontconfig/fontconfig.h>

// Best first. Listing them takes a while, and most runs never need to.
static FcFontSet *candidates[FONT_COUNT];

static FcFontSet *fonts_like(Font font) {
  int weight = font == FONT_BOLD     ? FC_WEIGHT_BOLD
               : font == FONT_MEDIUM ? FC_WEIGHT_MEDIUM
                                     : FC_WEIGHT_REGULAR;
  FcPattern *request = FcNameParse(
      (const FcChar8 *)(font == FONT_MONO ? "DejaVu Sans Mono,monospace" : "DejaVu Sans,sans"));
  FcPatternAddInteger(request, FC_WEIGHT, weight);
  FcPatternAddInteger(request, FC_SLANT, font == FONT_ITALIC ? FC_SLANT_ITALIC : FC_SLANT_ROMAN);
  FcPatternAddBool(request, FC_SCALABLE, FcTrue);
  FcConfigSubstitute(NULL, request, FcMatchPattern);
  // Unless the user's language has chosen another, Chinese characters get their Chinese forms.
  FcPatternAddWeak(request, FC_FAMILY,
                   (FcValue){FcTypeString, .u.s = (const FcChar8 *)"Noto Sans CJK SC"}, FcTrue);
  FcDefaultSubstitute(request);
  FcResult result;
  FcFontSet *fonts = FcFontSort(NULL, request, FcTrue, NULL, &result);
  FcPatternDestroy(request);
  return fonts;
}

SystemFont system_fonts_find(Font font, uint32_t character) {
  if (!candidates[font]) candidates[font] = fonts_like(font);
  for (int i = 0; candidates[font] && i < candidates[font]->nfont; i++) {
    const FcPattern *candidate = candidates[font]->fonts[i];
    FcCharSet *characters;
    FcChar8 *path;
    int index = 0;
    if (FcPatternGetCharSet(candidate, FC_CHARSET, 0, &characters) != FcResultMatch ||
        !FcCharSetHasChar(characters, character) ||
        FcPatternGetString(candidate, FC_FILE, 0, &path) != FcResultMatch)
      continue;
    FcPatternGetInteger(candidate, FC_INDEX, 0, &index);
    return (SystemFont){(const char *)path, index};
  }
  return (SystemFont){0};
}

void system_fonts_release(void) {
  for (int font = 0; font < FONT_COUNT; font++) {
    if (candidates[font]) FcFontSetDestroy(candidates[font]);
    candidates[font] = NULL;
  }
  FcFini();
}
