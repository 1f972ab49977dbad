// What lessons take from the recorded GPU timings: values in their text, and the `bench` figure.
#pragma once

#include "figure/plot/bench_figure.h"
#include "lesson/exhibit.h"

// Whether "{NAME ...}" is a timing, and not something read from a run.
bool timing_is_named(const char *name);
// "time of reduce-strided -n 2^20" as prose shows it. NULL on failure.
const char *timing_read(Arena *arena, const Words *words, Error *error);
// Read once, and kept for the whole program. NULL on failure.
const BenchResults *timing_results(Error *error);

// Of a `bench` figure.

const BenchFigure *exhibit_bench_figure(const Exhibit *exhibit);
// Whether it is a ladder of two or more, all timed, so that one may be asked for the fastest.
bool exhibit_bench_is_race(Arena *arena, const Exhibit *exhibit);
// The other sizes at which that race has a winner by more than the spread.
IntArray exhibit_bench_clear_sizes(Arena *arena, const Exhibit *exhibit);
