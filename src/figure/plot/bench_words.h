// What a plot of timings says in words. All of it is worked out from the results.
#pragma once

#include "figure/plot/bench_figure.h"

const char *bench_words_time(Arena *arena, const BenchPoint *point);       // "338 µs"
const char *bench_words_bandwidth(Arena *arena, const BenchPoint *point);  // "3,180 GB/s"
// How many times as fast the first is: "1.02", "9.1", "320".
const char *bench_words_speedup(Arena *arena, const BenchPoint *point, const BenchPoint *baseline);
// Those shown that were timed at the view's size, from the slowest to the fastest.
BenchSeriesList bench_words_ranking(Arena *arena, const BenchFigure *figure);
// All but `figure`.
PlotPage bench_words_page(Arena *arena, const BenchFigure *figure);
