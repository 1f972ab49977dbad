// Plots of any numbers: lines, bars, and a map of winners. Each fits itself to its area, takes
// every size from that of its text, and tells series apart by marker and label as well as by
// colour.
#pragma once

#include "figure/figure.h"

typedef enum {
  PLOT_NUMBER,   // Ticks 100, 1K, 10M; values 1,048,576 and 2.35.
  PLOT_POWER,    // Ticks and values 64, 2¹⁰, 2²⁰.
  PLOT_BYTES,    // 4 KiB, 1.5 MiB.
  PLOT_SECONDS,  // 20 µs, 1.25 ms.
} PlotUnit;

typedef struct {
  const char *title;   // "elements, n"; may be NULL.
  const char *symbol;  // For the read-out: "n" gives "n = 64". May be NULL.
  const char *suffix;  // After values but not ticks: " GB/s". May be NULL.
  PlotUnit unit;
  bool logarithmic;  // A value of 0 then gets a tick of its own, below a break.
  double low, high;  // Covered as well as the data, unless both are 0.
} PlotAxis;

typedef struct {
  double x, y;
} PlotPoint;

typedef ARRAY(PlotPoint) PlotPoints;  // By ascending x. A y of NAN is a gap.

typedef struct {
  const char *label;
  const char *note;  // Quieter, under the label; may be NULL.
  int style;         // Picks its colour and marker: any index from 0.
  bool stopped;      // It could go no further, so a cross follows its last point.
  bool is_limit;     // Dotted and with no markers, as a ceiling is.
  PlotPoints points;
  PlotPoints lows, highs;  // A band around the points, with one of each for each; may be empty.
  // A dashed curve for comparison, which is not a measurement; may be empty.
  PlotPoints reference;
  const char *reference_label;
} PlotSeries;

// A dotted limit across the plot, such as a memory's bandwidth. A NULL label means none.
typedef struct {
  const char *label;
  double value;
} PlotCeiling;

// Shades the plot from its left edge to `last_x`. A NULL label means none.
typedef struct {
  const char *label;
  double last_x;
} PlotZone;

typedef struct {
  PlotAxis x, y;
  const PlotSeries *series;
  int series_count;
  // What solid lines, dashed ones and crosses are, for the key; each may be NULL.
  const char *points_key, *reference_key, *stopped_key;
  const char *remark;  // Ends the key; may be NULL.
  double marked_x;     // 0 for none.
  PlotCeiling ceiling;
  PlotZone zone;
} LinePlot;

extern const FigureKind LINE_PLOT;  // A spot on it has the x of the nearest data.

typedef struct {
  const char *label;
  int style;
  const double *values;  // One for each panel. NAN for no bar.
  // Each, where not NULL, is shown in place of the value; `texts` itself may be NULL.
  const char *const *texts;
  const char *const *facts;  // One for each of the plot's `fact_titles`.
} PlotBarRow;

typedef struct {
  const char *title, *note;  // Either may be NULL.
} PlotPanel;

// Horizontal bars with their values. Panels stand side by side, and share the rows.
typedef struct {
  PlotAxis axis;
  const PlotBarRow *rows;
  int row_count;
  const PlotPanel *panels;  // May be NULL, for one with no title.
  int panel_count;
  bool own_scales;  // Or the panels share one.
  PlotCeiling ceiling;
  const char *const *fact_titles;  // Of columns of text to the right of the bars.
  int fact_count;
  int spare_facts;  // How many of the last are left out where it is narrow.
} BarPlot;

extern const FigureKind BAR_PLOT;

// A grid over powers of two, whose cells show which of the series won there.
typedef struct {
  PlotAxis x, y;  // Their `low` and `high` are the first and last column and row.
  // By column, then by row from the bottom. Bit i is set where series i wins, so a tie has several.
  const unsigned *winners;
  const PlotSeries *series;  // Only their labels, notes and styles are used.
  int series_count;
  PlotPoint marked;  // (0, 0) for none.
  // The value of a series in a cell, as text for the read-out.
  const char *(*describe)(Arena *arena, const void *data, int series, PlotPoint cell);
  const void *data;
} MapPlot;

extern const FigureKind MAP_PLOT;  // A spot on it has the x and y of a cell.

// A value as a read-out shows it.
const char *plot_value_text(Arena *arena, const PlotAxis *axis, double value);
// For an estimate: "4,200", "3.6 TiB", "1.5 × 10¹⁸".
const char *plot_rough_text(Arena *arena, PlotUnit unit, double value);
// A series' marker, for a list that stands beside a plot. `size` is about its width.
void plot_marker(Scene *scene, const Theme *theme, int style, Point center, float size);
