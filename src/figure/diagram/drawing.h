// One frame of a diagram being drawn, and the files that each draw a part of it.
#pragma once

#include "figure/diagram/viewport.h"
#include "figure/folding.h"

typedef struct {
  Position position;
  MarkKind kind;
  bool whole_step;  // Every cell of the strip that its step wrote.
} PlacedMark;

typedef struct {
  Scene *scene;
  const Theme *theme;
  const Diagram *diagram;
  const Graph *graph;
  const Analysis *analysis;
  const FigureOptions *options;
  Viewport view;
  const bool *lit;  // For each write, while a lineage or the critical path is lit; else NULL.
  ARRAY(PlacedMark) marks;
} Drawing;

typedef struct {
  Color fill, ink;
  Stroke outline;
  Font font;
} CellLook;

// Up to three Béziers, and then a head whose tip is one head's length below the last point.
typedef struct {
  Point points[10];
  int count;
} WirePath;

static inline const Strip *drawing_strip(const Drawing *drawing, int strip) {
  return &drawing->graph->strips.items[strip];
}

Drawing drawing_begin(Scene *scene, const Theme *theme, const Diagram *diagram,
                      const FigureOptions *options);
const Shades *drawing_shades(const Drawing *drawing, int step);
// Whether a mark or the worksheet keeps a cell's value from being shown.
bool drawing_conceals(const Drawing *drawing, Position position, int write);
const PlacedMark *drawing_concealing_mark(const Drawing *drawing, Position position, int write);
// Whether a strip's new values are still on their way.
bool drawing_is_arriving(const Drawing *drawing, int strip);
bool drawing_shows(const Drawing *drawing, Position position);
// The box of a ring around a cell, and the ring, if the cell is in sight.
Rect drawing_ring_box(const Drawing *drawing, Position position);
void drawing_ring(const Drawing *drawing, Position position, Stroke stroke);
// Whether `rect` is wholly between the sides of the grid.
bool drawing_spans(const Drawing *drawing, Rect rect);

void cells_draw(const Drawing *drawing, int strip);
// Only the new values of a strip, as they look once they have arrived.
void cells_draw_arrived(const Drawing *drawing, int strip);
// A value on a small plate of its own, centred on `center`.
void cells_draw_chip(const Drawing *drawing, Point center, int write, const Shades *shades);
// Of the index in the corner of a strip's cells; 0 where they have none.
float cells_index_size(const Diagram *diagram, int strip);
// False if the write is not a key to be shown in bits.
bool binary_draw(const Drawing *drawing, Rect cell, int write, CellLook look);
float binary_widest_text(const Diagram *diagram);  // At size 1; 0 if there are no such keys.
void heat_draw(const Drawing *drawing, int strip, bool only_new);
// The values of a step that writes only a few cells that are too small for numbers.
void heat_draw_callouts(const Drawing *drawing);

void wires_draw(const Drawing *drawing, int strip);
void wires_draw_travelling(const Drawing *drawing, int strip, float fraction);
// Whether cells are so small that one arrow stands for several.
bool wires_are_bundled(const Diagram *diagram);

// Behind the cells: the current step's band; then blocks, barriers and launches.
void margins_draw_band(const Drawing *drawing);
void margins_draw_boundaries(const Drawing *drawing);
// Around the cells: indices, labels, phase brackets and scroll bars.
void margins_draw_labels(const Drawing *drawing);
// `right` is where the strip's label begins.
void fold_marks_draw(const Drawing *drawing, int strip, Point right);
const Fold *fold_marks_at(const void *layout, const FigureOptions *options, Point point);
void header_draw(const Drawing *drawing);
void header_draw_names(const Drawing *drawing);
bool frames_are_distinct(const Drawing *drawing, const CellGroup *group);
Rect frames_box(const Drawing *drawing, const CellGroup *group);
void frames_draw(const Drawing *drawing);
// A label gives way to a finding's words.
void frames_draw_labels(const Drawing *drawing, const Rect tags[2]);
void threads_draw(const Drawing *drawing);
// Three dots wherever a strip leaves out cells of its array.
void margins_draw_skips(const Drawing *drawing, int strip);
