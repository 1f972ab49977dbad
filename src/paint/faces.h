// Opened font files. For one thread at a time, but a Face never changes, and any thread may draw
// it.
#pragma once

#include <cairo-ft.h>

#include "paint/fonts.h"

struct Face {
  FT_Face shaped, drawn;  // Opened twice, since Cairo resizes its own at any moment.
  float unit;             // Of a position from shaping, as a share of the text's size.
  cairo_font_face_t *cairo;
  cairo_font_face_t *shifted;  // See shifted_font.h. NULL for a font of coloured pictures.
  unsigned blank;              // A glyph with no ink and no width, or 0.
};

const Face *faces_built_in(Font font);
// For a character that `font` lacks. NULL if every font does.
const Face *faces_fallback(Font font, uint32_t character);
// Of the Cairo objects that hold a face, none may be left.
void faces_release(void);

static inline bool face_has(const Face *face, uint32_t character) {
  return FT_Get_Char_Index(face->shaped, character) != 0;
}
