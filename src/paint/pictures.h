// Draws a picture with Cairo.
#pragma once

#include <cairo.h>

#include "figure/picture.h"

void pictures_draw(cairo_t *cairo, const PictureFile *picture, Rect bounds);
