// A query of costs as a picture: curves against n or P, the map of which algorithm wins, or bars.
// It draws whatever has been measured so far.
#pragma once

#include "cost/query.h"
#include "figure/plot/plot_page.h"

// The colour and marker of one of the algorithms in a plot.
int cost_figure_style(const Algorithm *const *algorithms, int index);
FigureSource cost_figure_source(Arena *arena, const CostQuery *query);
// The n and P of a spot on it.
CostPlace cost_figure_place(const CostQuery *query, Spot spot);

PlotPage cost_figure_page(Arena *arena, const CostQuery *query);
// A whole page, with the title, the caption and the device, as `options` asks.
Scene *cost_figure_slide(Arena *arena, MeasureText measure, const CostQuery *query,
                         const SlideOptions *options);
