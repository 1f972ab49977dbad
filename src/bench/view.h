// Which timings a plot shows, given its options.
#pragma once

#include "bench/results.h"
#include "options/words.h"

typedef ARRAY(const BenchSeries *) BenchSeriesList;

bool bench_family_read(Arena *arena, const char *name, BenchFamily *family, Error *error);
// `family` may be NULL.
bool bench_view_read(Arena *arena, const Words *words, const char *family, BenchView *view,
                     Error *error);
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
const char *bench_series_summary(const BenchSeries *series);
// NULL on failure, with a suggestion.
const BenchSeries *bench_need_series(const BenchResults *results, const char *name, Error *error);
