// The window's pixels. Every frame is described in full, as layers of shapes; the canvas hashes
// the shapes that touch each tile and repaints only the tiles whose hash has changed. So whatever
// does not move is cached, and no screen has to say what that is.
#pragma once

#include <cairo.h>
#include <stdint.h>

#include "figure/scene.h"

typedef struct {
  const Scene *scene;
  Point origin;  // Where the scene's corner goes, and how much it is enlarged.
  float scale;
  Rect clip;
  int depth;
  float veil;   // How much it darkens the layers below, from 0 to 1.
  Rect shadow;  // Of a card that floats; empty for none.
} Layer;

typedef ARRAY(Layer) LayerArray;

typedef struct {
  int x, y, width, height;
} PixelRect;

// A zeroed one is empty.
typedef struct {
  cairo_surface_t *surface;
  int width, height;  // In pixels.
  float scale;        // Pixels to a unit.
  Arena *arena, *scratch;
  int columns, rows;
  uint64_t *shown, *wanted;  // A hash for each tile.
  PixelRect *changed;        // What the last canvas_paint repainted.
  int changed_count;
} Canvas;

void canvas_resize(Canvas *canvas, int width, int height, float scale);
void canvas_destroy(Canvas *canvas);
void canvas_paint(Canvas *canvas, const LayerArray *layers, Color background);
// Where a rectangle of a layer's scene lies in the window.
Rect canvas_place(const Layer *layer, Rect bounds);
