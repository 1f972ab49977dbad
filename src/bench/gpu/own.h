// A user's own function, compiled for speed so that it can stand on a ladder.
#pragma once

#include "base/progress.h"
#include "bench/gpu/work.h"
#include "bench/results.h"

typedef struct {
  // Returns the status of its launches.
  cudaError_t (*call)(const void *in, const void *with, void *out, int n, int rows, int columns);
} OwnFunction;

bool own_load(Arena *arena, const char *path, BenchFamily family, const Progress *progress,
              OwnFunction *function, Error *error);
