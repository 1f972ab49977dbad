#pragma once

#include "bench/bench.h"

// bench_run, once there is known to be a GPU.
bool ladder_measure(Arena *arena, BenchRequest request, Progress *progress, BenchResults *results,
                    Error *error);
