// Lines, rounded boxes and arrowheads, put straight onto an image's pixels.
//
// A figure is thousands of these, and Cairo turns each into a polygon to scan, which is several
// times slower than shading a pixel by its distance from the shape. A test holds the two together.
#pragma once

#include <cairo.h>

#include "figure/scene.h"

// The pixels under a Cairo context, with its scale and clip at one moment.
typedef struct {
  cairo_surface_t *image;
  unsigned char *pixels;
  int stride;
  float scale;
  Point origin;
  cairo_rectangle_list_t *clip;  // In pixels.
} Raster;

// Has no `pixels` if `cairo` is not drawing upright on an image, through a clip of whole pixels.
Raster raster_open(cairo_t *cairo);
void raster_close(Raster *raster);

// These take the scene's units. A box's outline is solid, and has round corners as lines do.
void raster_box(const Raster *raster, Rect bounds, float radius, Color fill, Stroke stroke);
void raster_triangle(const Raster *raster, const Point corners[3], Color fill);
// One unbroken path from cairo_copy_path_flat, with round ends. Its turns should be gentle.
void raster_line(const Raster *raster, const cairo_path_t *path, Stroke stroke);
