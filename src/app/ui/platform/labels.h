// The labels of the window's controls: drawn by SDL2_ttf, hinted for the display's own pixel size,
// and kept as masks so that each is rendered once. For the window's thread only.
#pragma once

#include <cairo.h>

#include "base/error.h"
#include "figure/scene.h"

bool labels_open(Error *error);
void labels_close(void);
// Pixels to a unit. Changing it empties the cache.
void labels_set_scale(float scale);
// Draws a SHAPE_TEXT of plain text on whole pixels. Its place is in the window's units.
void labels_draw(cairo_t *cairo, const Shape *shape);
