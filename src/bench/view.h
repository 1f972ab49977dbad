// Which timings are plotted, and how. The command line, the window and lessons set these by the
// flag's name. A view holds no memory of its own, and a zeroed one is the reductions' ladder at the
// largest size.
#pragma once

#include "bench/results.h"
#include "catalog/options.h"

typedef enum { BENCH_LADDER, BENCH_BANDWIDTH, BENCH_TIME, BENCH_PLOT_COUNT } BenchPlot;

enum { BENCH_PLOTTED_FAMILIES = BENCH_COPY };  // The copy is in each plot, and has none of its own.

// Names between commas. Empty for the usual ones.
typedef struct {
  char text[512];
} BenchNames;

typedef struct {
  BenchFamily family;
  BenchPlot plot;
  int n;  // Of the ladder, and marked on the curves. 0 for the largest.
  BenchNames series;
} BenchView;

typedef ARRAY(const BenchSeries *) BenchSeriesList;

int bench_view_option_count(void);
const OptionInfo *bench_view_option_at(int index);
const OptionInfo *bench_view_option_find(const char *name);  // NULL when it is not one.

// "family" is taken too.
bool bench_view_set(BenchView *view, const char *name, const char *value, Error *error);
// Refuses what the results do not have. The functions that follow need a view that has passed.
bool bench_view_check(const BenchView *view, const BenchResults *results, Error *error);
// The family and flags that give this view.
const char *bench_view_arguments(Arena *arena, const BenchView *view);

// The family's series that has the most sizes, or NULL if it has none.
const BenchSeries *bench_view_longest(const BenchView *view, const BenchResults *results);
int bench_view_n(const BenchView *view, const BenchResults *results);
// Those that can be shown, and those that are: as named, or else from the plainest on.
BenchSeriesList bench_view_offered(Arena *arena, const BenchView *view,
                                   const BenchResults *results);
BenchSeriesList bench_view_shown(Arena *arena, const BenchView *view, const BenchResults *results);
bool bench_list_has(BenchSeriesList list, const BenchSeries *series);
// Shows or hides one. The last one stays.
void bench_view_toggle(BenchView *view, const BenchResults *results, const BenchSeries *series);

// "Strided reduction", "CUB".
const char *bench_series_title(const BenchSeries *series);
// NULL on failure, with a suggestion.
const BenchSeries *bench_need_series(const BenchResults *results, const char *name, Error *error);
