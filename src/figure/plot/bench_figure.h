// Timings as a picture: the ladder as bars at one size, or bandwidth or time against n.
#pragma once

#include "bench/view.h"
#include "figure/plot/plot_page.h"

typedef struct {
  const BenchResults *results;
  BenchView view;
  bool keeps_order;  // Of the ladder's rows, which otherwise go from the slowest to the fastest.
  bool concealed;    // The ladder has question marks for bars.
} BenchFigure;

// A spot on its curves has a size as its x.
FigureSource bench_figure_source(Arena *arena, const BenchFigure *figure);
// The plot and its words.
PlotPage bench_figure_page(Arena *arena, const BenchFigure *figure);
// The colour and marker of a series, whichever others are shown.
int bench_figure_style(Arena *arena, const BenchFigure *figure, const BenchSeries *series);
