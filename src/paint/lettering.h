#pragma once

#include <cairo.h>

#include "figure/scene.h"

// Draws a SHAPE_TEXT's line in the current source colour, from `origin` on its baseline.
void lettering_draw(cairo_t *cairo, Arena *scratch, Point origin, const Shape *shape);
// The outlines of a line that starts at (0, 0), for the caller to destroy.
cairo_path_t *lettering_outline(Arena *scratch, const char *text, Font font, float size,
                                bool right_to_left);
