// The interface's text: set by SDL2_ttf at the display's own pixel size, and kept as masks so that
// a line is rendered once. For the window's thread only.
#pragma once

#include <cairo.h>

#include "base/error.h"
#include "figure/scene.h"

bool glyphs_open(Error *error);
void glyphs_close(void);
// Pixels to a unit. Changing it empties the cache.
void glyphs_set_scale(float scale);
float glyphs_measure(const char *text, Font font, float size);
// Draws a SHAPE_TEXT on whole pixels. Its place is in the window's units.
void glyphs_draw(cairo_t *cairo, const Shape *shape);
