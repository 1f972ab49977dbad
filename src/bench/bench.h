// Times each family's ladder on the GPU. docs/benchmarks.md has the method.
#pragma once

#include "base/progress.h"
#include "bench/results.h"

enum { BENCH_SMALLEST_N = 1 << 10, BENCH_LARGEST_N = 1 << 30 };

// A zeroed one times everything.
typedef struct {
  int largest_n;
  unsigned families;     // A bit for each. The copy is always timed.
  const char *own_path;  // A user's .cu file, for the one family that is named.
} BenchRequest;

// Why nothing can be timed here, or NULL if it can. The first call can take a second.
const char *bench_absence(void);
// Every power of two up to each family's largest, or as far as the GPU's memory allows. With no
// GPU, and for any wrong output, it fails.
bool bench_run(Arena *arena, BenchRequest request, Progress *progress, BenchResults *results,
               Error *error);
