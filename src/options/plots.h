// What plots of costs and of timings show. These hold no memory of their own, so assignment copies
// them.
#pragma once

#include "options/run.h"

typedef enum {
  COST_STEPS,  // On P processors: a model.
  COST_WORK,
  COST_SPAN,
  COST_BARRIERS,
  COST_LAUNCHES,
  COST_MEMORY,
  COST_METRIC_COUNT
} CostMetric;

typedef enum { COST_AGAINST_N, COST_AGAINST_P, COST_MAP, COST_BARS, COST_PLOT_COUNT } CostPlot;

// How the n cells of a table are laid out, for the algorithms that take --rows and --cols.
typedef enum { COST_SQUARE, COST_TALL, COST_WIDE, COST_SHAPE_COUNT } CostShape;

extern const char *const COST_METRIC_NAMES[COST_METRIC_COUNT];  // "steps", "work", ...
extern const char *const COST_SHAPE_NAMES[COST_SHAPE_COUNT];    // "square", "tall", "wide"

enum { COST_MOST_ALGORITHMS = 8, COST_SMALLEST_N = 2 };

// A zeroed one plots steps on 512 processors against n for the serial scan, Hillis-Steele and
// Blelloch.
typedef struct {
  const struct Algorithm *algorithms[COST_MOST_ALGORITHMS];
  int algorithm_count;
  CostPlot plot;
  CostMetric metric;  // The map is always of steps on P.
  CostShape shape;
  int n;               // The size that is marked, or held while P varies.
  int64_t processors;  // Likewise. An algorithm that takes --threads is run with this many.
  int max_n;           // Where the sizes end.
  bool textbook;       // Overlays the textbook's formulas.
  bool linear;         // The metric's axis, which is otherwise logarithmic.
  RunOptions run;      // Such as --block and --backend; each algorithm gets those that it takes.
} CostOptions;

typedef enum {
  BENCH_REDUCE,
  BENCH_SCAN,
  BENCH_PACK,
  BENCH_TRANSPOSE,
  BENCH_HISTOGRAM,
  BENCH_SORT,
  BENCH_PRODUCT,
  BENCH_COPY,
  BENCH_FAMILY_COUNT
} BenchFamily;

typedef enum { BENCH_LADDER, BENCH_BANDWIDTH, BENCH_TIME, BENCH_PLOT_COUNT } BenchPlot;

enum { BENCH_PLOTTED_FAMILIES = BENCH_COPY };  // The copy is in each plot, and has none of its own.

// Names between commas. Empty for the usual ones.
typedef struct {
  char text[512];
} BenchNames;

// A zeroed one is the reductions' ladder at the largest size.
typedef struct {
  BenchFamily family;
  BenchPlot plot;
  int n;  // Of the ladder, and marked on the curves. 0 for the largest.
  BenchNames series;
} BenchView;
