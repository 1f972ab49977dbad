// Times the reductions, scans and packs on the GPU. docs/performance.md has the method.
#pragma once

#include "base/progress.h"
#include "bench/results.h"

enum { BENCH_SMALLEST_N = 1 << 10, BENCH_LARGEST_N = 1 << 28 };

// Why nothing can be timed here, or NULL if it can. The first call can take a second.
const char *bench_absence(void);
// Every power of two up to `largest_n`, or as far as the GPU's memory allows. With no GPU, and for
// any wrong output, it fails with a machine error.
bool bench_run(Arena *arena, int largest_n, Progress *progress, BenchResults *results,
               Error *error);
