// A page may not read the system's fonts, but it may draw with them. So it traces each character
// that the built-in fonts lack into a font of its own.
#include "paint/platform/system_fonts.h"

#include <string.h>

#include "base/platform/web/page.h"

typedef struct {
  uint32_t character;
  bool is_bold;
  const char *path;  // NULL if the browser has no such character either.
} TracedFont;

static struct {
  Arena *arena;
  ARRAY(TracedFont) fonts;
} traced;

SystemFont system_fonts_find(Font font, uint32_t character) {
  bool is_bold = font == FONT_BOLD;
  for (int i = 0; i < traced.fonts.count; i++) {
    const TracedFont *known = &traced.fonts.items[i];
    if (known->character == character && known->is_bold == is_bold)
      return (SystemFont){known->path, 0};
  }
  if (!traced.arena) traced.arena = arena_new();
  const char *path = arena_printf(traced.arena, "/tmp/font-%x-%d.ttf", character, is_bold);
  if (!page_make_font(path, character, is_bold)) path = NULL;
  ARRAY_PUSH(traced.arena, traced.fonts, (TracedFont){character, is_bold, path});
  return (SystemFont){path, 0};
}

void system_fonts_release(void) {
  arena_free(traced.arena);
  memset(&traced, 0, sizeof traced);
}
