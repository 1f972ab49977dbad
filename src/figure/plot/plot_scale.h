// An axis fitted to its data: round ends, ticks that have room, and positions along it.
#pragma once

#include <math.h>

#include "figure/plot/plot.h"

// The extent of some values. A zeroed one is empty.
typedef struct {
  double low, high;  // Of those that are not 0.
  bool any, has_zero;
} PlotRange;

typedef struct {
  double value;
  const char *text;
} PlotTick;

typedef struct {
  bool logarithmic;
  double low, high;
  float zero_share;  // Of the length, between a logarithmic axis's 0 and `low`.
  float from, to;    // Where it starts and ends in the scene. Set by the caller.
  ARRAY(PlotTick) ticks;
} PlotScale;

void plot_range_add(PlotRange *range, double value);  // Ignores what is not finite.
// With at most about `most_ticks`. A `tight` scale ends at the data, not at a round number.
PlotScale plot_scale(Arena *arena, const PlotAxis *axis, PlotRange range, int most_ticks,
                     bool tight);
float plot_scale_at(const PlotScale *scale, double value);
float plot_scale_widest_tick(const PlotScale *scale, MeasureText measure, float size);
// "n = 2²⁰".
const char *plot_equation_text(Arena *arena, const PlotAxis *axis, double value);
