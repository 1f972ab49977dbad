// To add a kind of figure, define a FigureKind. One that shows runs also needs a row in figure.c.
#pragma once

#include "figure/figure.h"

// Each does what its namesake in figure.h says, to the `layout` that `lay_out` made.
struct FigureKind {
  void *(*lay_out)(Arena *arena, const void *data, MeasureText measure, Rect area,
                   const FigureOptions *options);
  void (*draw_still)(Scene *scene, const Theme *theme, const void *layout,
                     const FigureOptions *options);

  // The rest may be NULL, for a figure that has no such thing.

  // Whether it is the one for a run, which is then its data. NULL suits every run.
  bool (*suits)(const Analysis *analysis, const FigureOptions *options);
  void (*draw_moving)(Scene *scene, const Theme *theme, const void *layout,
                      const FigureOptions *options);
  float (*text_size)(const void *layout);
  float (*cell_size)(const void *layout);
  float (*least_width)(const void *layout);
  int (*columns)(const void *layout);
  float (*pan_to_column)(const void *layout, int column);
  Signs (*signs)(const void *layout, const FigureOptions *options);
  void (*align)(void *upper, void *lower);
  // The layout that the other functions get, where it depends on the step.
  const void *(*at_step)(Arena *arena, const void *layout, int step);
  const Fold *(*fold_at)(const void *layout, const FigureOptions *options, Point point);
  Spot (*spot_at)(const void *layout, const FigureOptions *options, Point point);
  bool (*spot_rect)(const void *layout, const FigureOptions *options, Spot spot, Rect *rect);
  Spot (*neighbor)(const void *layout, const FigureOptions *options, Spot spot, int right,
                   int down);
  Point (*pan_limit)(const void *layout);
  Point (*pan_to_step)(const void *layout, const FigureOptions *options);
  Point (*pan_to_spot)(const void *layout, const FigureOptions *options, Spot spot);
  void (*zoom)(void *layout, FigureOptions *options, Point point, float factor);
};
