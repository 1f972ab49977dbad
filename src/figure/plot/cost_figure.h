// A query of costs as a picture: curves against n or P, the map of which algorithm wins, or bars.
// It draws whatever has been measured so far.
#pragma once

#include "cost/query.h"
#include "figure/plot/plot_page.h"

typedef struct {
  const CostQuery *query;
  Rect area;
  float text_size;  // 0 is the window's, 13.
  bool pointing;    // Shows the values under `pointer`.
  Point pointer;
} CostFigure;

// The colour and marker of one of the algorithms in a plot.
int cost_figure_style(const Algorithm *const *algorithms, int index);
void cost_figure_draw(Scene *scene, const Theme *theme, const CostFigure *figure);
// The n and P under a point. False outside the plot.
bool cost_figure_place_at(const CostFigure *figure, MeasureText measure, Point point,
                          CostPlace *place);

PlotPage cost_figure_page(Arena *arena, const CostQuery *query);
// A whole page, with the title, the caption and the device, as `options` asks.
Scene *cost_figure_slide(Arena *arena, MeasureText measure, const CostQuery *query,
                         const SlideOptions *options);
