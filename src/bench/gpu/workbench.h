// The data that every contender works on, on the host and on the device.
#pragma once

#include "bench/results.h"
#include "device/cuda_call.h"
#include "tuned/tuned.h"

typedef struct {
  int capacity;
  int *host_in, *host_out;
  int *in, *out, *expected;  // On the device, as are the rest.
  int *count;                // What a pack kept, or where a comparison failed.
  TunedScratch tuned;
  void *cub_scratch;
  size_t cub_scratch_size;
  cudaEvent_t start, stop;
  int64_t l2_bytes;
} Workbench;

// Its capacity is `largest_n`, halved until everything fits in the GPU's free memory.
bool workbench_open(Arena *arena, int largest_n, Workbench *bench, Error *error);
void workbench_close(Workbench *bench);

// Runs the serial loop into host_out, and returns how many values it wrote.
int workbench_serial(const Workbench *bench, BenchFamily family, int n, bool exclusive);
// Fails, naming the first wrong cell, unless `out` starts as `expected` does.
bool workbench_verify(const Workbench *bench, int count, Error *error);
