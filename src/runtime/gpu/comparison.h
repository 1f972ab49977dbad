// Runs each safe launch on the GPU as well, from the memory that the interpreter started with, and
// compares what the two wrote. The program only ever sees the interpreter's results.
#pragma once

#include "interpreter/machine.h"

// These go around machine_launch, and do nothing unless RuntimeOptions.uses_gpu.
void comparison_prepare(void);
void comparison_run(const MachineLaunch *launch, const LaunchOutcome *outcome);

double comparison_seconds(void);  // That they have taken so far.
void comparison_reset(void);
// The GPU's name if any launch ran on it, or NULL.
const char *comparison_finish(void);
