// A slide's counters: "work 10 of 14" on one line, over a bar. All sides of a comparison get the
// same ones at the same widths, so that their bars can be compared.
#pragma once

#include "figure/panel/meters.h"
#include "options/figure.h"
#include "trace/sides.h"

typedef struct {
  const Analysis *runs[MAX_SIDES];
  int run_count;
  Overlay overlay;
  float label_size;

  // Set by slide_meters_fit.
  int count, columns;
  bool has_formulas;
  float widths[MAX_METERS];  // Of each column.
  Point size;
} SlideMeters;

// Takes as many as fit in `rows` rows of this width, and at least one.
void slide_meters_fit(SlideMeters *meters, MeasureText measure, float width, int rows);
void slide_meters_draw(Scene *scene, const Theme *theme, const SlideMeters *meters, Rect area,
                       int side, int step);
