// fontconfig is loaded when it is first wanted. A wheel may not link it, and a copy of its own
// would not know the system's settings.
#include "paint/platform/system_fonts.h"

#include <fontconfig/fontconfig.h>

#include "base/platform/library.h"

// clang-format off
#define FUNCTIONS(X) \
  X(FcCharSetHasChar) X(FcConfigSubstitute) X(FcDefaultSubstitute) X(FcFini) \
  X(FcFontSetDestroy) X(FcFontSort) X(FcNameParse) X(FcPatternAddBool) \
  X(FcPatternAddInteger) X(FcPatternAddWeak) X(FcPatternDestroy) X(FcPatternGetCharSet) \
  X(FcPatternGetInteger) X(FcPatternGetString)
// NOLINTBEGIN(bugprone-macro-parentheses): these are parts of a declaration.
#define DECLARE(name) __typeof__(name) *name;
#define FIND(name) \
  is_loaded &= !!(library.name = (__typeof__(name) *)library_function("libfontconfig.so.1", #name, &(Error){0}));
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

static struct { FUNCTIONS(DECLARE) } library;
static bool is_loaded;

// Best first. Listing them takes a while, and most runs never need to.
static FcFontSet *candidates[FONT_COUNT];

static FcFontSet *fonts_like(Font font) {
  int weight = font == FONT_BOLD     ? FC_WEIGHT_BOLD
               : font == FONT_MEDIUM ? FC_WEIGHT_MEDIUM
                                     : FC_WEIGHT_REGULAR;
  FcPattern *request = library.FcNameParse(
      (const FcChar8 *)(font == FONT_MONO ? "DejaVu Sans Mono,monospace" : "DejaVu Sans,sans"));
  library.FcPatternAddInteger(request, FC_WEIGHT, weight);
  library.FcPatternAddInteger(request, FC_SLANT,
                              font == FONT_ITALIC ? FC_SLANT_ITALIC : FC_SLANT_ROMAN);
  library.FcPatternAddBool(request, FC_SCALABLE, FcTrue);
  library.FcConfigSubstitute(NULL, request, FcMatchPattern);
  // Unless the user's language has chosen another, Chinese characters get their Chinese forms.
  library.FcPatternAddWeak(request, FC_FAMILY,
                           (FcValue){FcTypeString, .u.s = (const FcChar8 *)"Noto Sans CJK SC"},
                           FcTrue);
  library.FcDefaultSubstitute(request);
  FcResult result;
  FcFontSet *fonts = library.FcFontSort(NULL, request, FcTrue, NULL, &result);
  library.FcPatternDestroy(request);
  return fonts;
}

SystemFont system_fonts_find(Font font, uint32_t character) {
  if (!library.FcFini) {
    is_loaded = true;
    FUNCTIONS(FIND)
  }
  if (is_loaded && !candidates[font]) candidates[font] = fonts_like(font);
  for (int i = 0; candidates[font] && i < candidates[font]->nfont; i++) {
    const FcPattern *candidate = candidates[font]->fonts[i];
    FcCharSet *characters;
    FcChar8 *path;
    int index = 0;
    if (library.FcPatternGetCharSet(candidate, FC_CHARSET, 0, &characters) != FcResultMatch ||
        !library.FcCharSetHasChar(characters, character) ||
        library.FcPatternGetString(candidate, FC_FILE, 0, &path) != FcResultMatch)
      continue;
    library.FcPatternGetInteger(candidate, FC_INDEX, 0, &index);
    return (SystemFont){(const char *)path, index};
  }
  return (SystemFont){0};
}

void system_fonts_release(void) {
  for (int font = 0; font < FONT_COUNT; font++) {
    if (candidates[font]) library.FcFontSetDestroy(candidates[font]);
    candidates[font] = NULL;
  }
  if (is_loaded) library.FcFini();
}
