// What a cost plot shows. The command line, the window and lessons set these by the flag's name.
// They hold no memory of their own, so assignment copies them. A zeroed CostOptions plots steps on
// 512 processors against n for the serial scan, Hillis-Steele and Blelloch.
#pragma once

#include "catalog/catalog.h"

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
extern const char *const COST_PLOT_NAMES[COST_PLOT_COUNT];      // "n", "p", "map", "bars"
extern const char *const COST_SHAPE_NAMES[COST_SHAPE_COUNT];    // "square", "tall", "wide"

enum { COST_MOST_ALGORITHMS = 8, COST_SMALLEST_N = 2 };

typedef struct {
  const Algorithm *algorithms[COST_MOST_ALGORITHMS];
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

int cost_option_count(void);
const OptionInfo *cost_option_at(int index);
const OptionInfo *cost_option_find(const char *name);  // NULL when it is not a cost option.

// `value` is ignored for a switch. "algorithms" takes names between spaces or commas.
bool cost_options_set(CostOptions *options, const char *name, const char *value, Error *error);
// Does nothing if the algorithm is already there.
bool cost_options_add(CostOptions *options, const char *algorithm, Error *error);
// Refuses what does not go together, once everything is set.
bool cost_options_check(const CostOptions *options, Error *error);
// With every default filled in.
CostOptions cost_options_complete(const CostOptions *options);
// The algorithms and flags that give these options, quoted for a shell.
const char *cost_options_arguments(Arena *arena, const CostOptions *options);
// Of those, the ones that change what the kernels do, such as "--block 64".
const char *cost_options_run_flags(Arena *arena, const CostOptions *options);

// The largest n that `algorithm` takes on any back end.
int cost_algorithm_limit(const Algorithm *algorithm);
bool cost_algorithm_has_shape(const Algorithm *algorithm);
bool cost_options_have_shapes(const CostOptions *options);
