// The timings that the Benchmarks screen can show: recorded ones, and on a machine with a GPU,
// those that it measures on a worker.
#pragma once

#include "app/ui/ui.h"
#include "base/platform/job.h"
#include "bench/results.h"

typedef struct {
  Arena *arena;
  BenchResults recorded;
  const char *path;  // Of their file; NULL for those that come with the program.
  Job *search;       // For a GPU.
  Job *measuring, *measured;
  bool shows_measured;
} Timings;

bool timings_open(Timings *timings, const char *path, Error *error);
void timings_close(Timings *timings);
// Collects a finished measurement, and frees the one before it.
void timings_update(Timings *timings, Ui *ui);
const BenchResults *timings_shown(const Timings *timings);
// The choice between the two, and Measure or its progress, cut from the bottom of `*panel`.
void timings_build(Timings *timings, Ui *ui, Rect *panel);
