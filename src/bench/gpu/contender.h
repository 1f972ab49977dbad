// One thing that is timed, at one size.
#pragma once

#include "bench/gpu/workbench.h"

// How a catalog algorithm is launched, as flags for the results.
const char *contender_flags(Arena *arena, const char *algorithm);
// Whether the series' output is an exclusive scan.
bool contender_is_exclusive(const BenchSeries *series);
// False for a size that the algorithm cannot do.
bool contender_takes(const BenchSeries *series, int n);

// Verifies the first `output_count` cells against the workbench's expected ones, then times it.
// Fills in the point's times and the series' blocks per multiprocessor.
bool contender_measure(Workbench *bench, BenchSeries *series, int output_count, BenchPoint *point,
                       Error *error);
