#pragma once

#include <cairo.h>

#include "figure/scene.h"

// Draws a SHAPE_TEXT's line in the current source colour, from `origin` on its baseline.
void lettering_draw(cairo_t *cairo, Arena *scratch, Point origin, const Shape *shape);
