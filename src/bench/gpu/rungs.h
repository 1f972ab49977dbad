// The contenders that are not the catalog's, from the plainest to the most tuned.
#pragma once

#include "bench/gpu/work.h"
#include "bench/results.h"

typedef struct {
  const char *name;
  BenchFamily family;
  BenchKind kind;
  cudaError_t (*launch)(const Work *work);  // Queues it on the default stream.
  cudaError_t (*occupancy)(int *blocks);    // May be NULL.
} Rung;

extern const Rung RUNGS[];  // Ended by one with no name.
