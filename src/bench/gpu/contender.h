// One thing that is timed.
#pragma once

#include "bench/gpu/own.h"
#include "bench/gpu/rungs.h"
#include "bench/gpu/testbed.h"
#include "catalog/catalog.h"

// It has one of the last three, or is the serial loop.
typedef struct {
  BenchSeries series;
  const Algorithm *algorithm;
  const Rung *rung;
  OwnFunction own;
} Contender;

// How a catalog algorithm is launched, as flags for the results.
const char *contender_flags(Arena *arena, const Algorithm *algorithm);
// False for a size that it cannot do, and for the kind of scan that it does not make.
bool contender_takes(const Contender *contender, const Work *problem);

// Verifies its output against the testbed's expected one. Then, with a point, it fills in the
// times and the series' blocks per multiprocessor.
bool contender_measure(Testbed *bench, Contender *contender, const Work *work, BenchPoint *point,
                       Error *error);
