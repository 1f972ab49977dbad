// What the kinds of plot share: axes, the column of labels and the read-out.
#pragma once

#include "figure/figure_kind.h"
#include "figure/plot/plot_scale.h"

static const float PLOT_LEAST_TICK_WIDTH = 2.4F;  // Of the y axis, in text sizes.

typedef struct {
  Scene *scene;
  const Theme *theme;
  float em;  // The text size, of which every other size is a multiple.
} PlotPen;

// The layout of every kind of plot. Each cuts it up as it draws, since that is quick.
typedef struct {
  const void *plot;
  MeasureText measure;
  Rect area;
  float text_size;
} PlotFrame;

void *plot_frame_new(Arena *arena, const void *plot, MeasureText measure, Rect area,
                     const FigureOptions *options);

// A plot's area, cut up.
typedef struct {
  Rect heading;  // The y axis's title and the key.
  Rect data;
  Rect labels;
  PlotScale x, y;
} PlotLayout;

// An entry in the column of labels.
typedef struct {
  const PlotSeries *series;
  float wanted_y;  // For its first line; `y` is where that went.
  float y;
} PlotLabel;

typedef struct {
  int style;  // Negative for no marker.
  const char *label, *value;
  bool strong;
} PlotReading;

// `axes` and `ranges` are x, then y. A grid has half a power of two of room past its axes' ends.
PlotLayout plot_layout(Arena *arena, MeasureText measure, PlotFrame frame, const PlotAxis axes[2],
                       const PlotRange ranges[2], float labels_width, bool is_grid);
TextStyle plot_quiet_text(PlotPen pen, Align align);
// Ticks and titles. A coordinate of `marked` that is not 0 gets a tick that stands out.
void plot_draw_axes(PlotPen pen, const PlotLayout *layout, const PlotAxis axes[2],
                    PlotPoint marked);

float plot_labels_width(MeasureText measure, PlotFrame frame, const PlotSeries *series, int count);
// Sorts the labels by `wanted_y`, moves them apart as little as it takes, and draws them. Where
// height is short, notes are left out and then the text shrinks.
void plot_draw_labels(PlotPen pen, Rect column, PlotLabel *labels, int count);

// A card beside `anchor`, kept inside `area`.
void plot_draw_readout(PlotPen pen, Rect area, Rect anchor, const char *title,
                       const PlotReading *readings, int count);
