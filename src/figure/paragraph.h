// Text that has to fit: wrapped, shrunk or cut short.
#pragma once

#include "figure/theme.h"

typedef ARRAY(const char *) TextLines;

// From one baseline to the next.
static inline float paragraph_line_height(float size) {
  return 1.36F * size;
}

// Lines break as a Passage's do.
TextLines paragraph_wrap(Arena *arena, MeasureText measure, const char *text, Font font, float size,
                         float width);
float paragraph_height(MeasureText measure, const char *text, Font font, float size, float width);
// From the top of `area`, whose height is not a limit. Returns the height used.
float paragraph_draw(Scene *scene, Rect area, const char *text, TextStyle style);
// Centred in the height of `area`. Shrinks, and at the last cuts the text short, to stay inside.
void paragraph_draw_fitted(Scene *scene, Rect area, const char *text, TextStyle style);
// The same, but never smaller than `least`.
void paragraph_draw_down_to(Scene *scene, Rect area, const char *text, TextStyle style,
                            float least);
// `text`, or as much of it as fits before an ellipsis.
const char *paragraph_shorten(Arena *arena, MeasureText measure, const char *text, Font font,
                              float size, float width);
// `text` with a true minus sign, as cells have, before each negative number.
const char *paragraph_with_minus_signs(Arena *arena, const char *text);
// A step's or a comparison's caption, centred. The window's size is 17.
void paragraph_draw_caption(Scene *scene, const Theme *theme, Rect area, const char *text,
                            float size);
