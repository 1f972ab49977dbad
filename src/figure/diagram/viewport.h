// The part of a diagram that is in sight at a step and a pan.
#pragma once

#include "figure/diagram/layout.h"

typedef struct {
  const Diagram *diagram;
  int step;
  int pinned_first, pinned_end, first, end;  // The strips in sight, as two ranges.
  float pan_x, scroll_y;
  float low_column, high_column;
} Viewport;

// The step whose strips are to be in sight.
int viewport_page(const Diagram *diagram, const FigureOptions *options);
Viewport viewport_of(const Diagram *diagram, const FigureOptions *options);
// The strip in sight after `strip`, or `view->end`. Start from -1.
int viewport_next(const Viewport *view, int strip);
bool viewport_shows(const Viewport *view, int strip);
float viewport_top(const Viewport *view, int strip);
// Of the middle of a column's cell, and back.
float viewport_x(const Viewport *view, float column);
float viewport_column(const Viewport *view, float x);
Rect viewport_cell(const Viewport *view, Position position);
// As graph_find, but on the page that the step view shows.
Position viewport_find(const Viewport *view, Cell cell, int step);
Position viewport_locate(const Viewport *view, Spot spot);
// Whether a strip's step is still to come.
bool viewport_is_future(const Viewport *view, int strip);
