// Recording slows a kernel down and so changes how its races fall. To see what a dropped barrier
// really does on a GPU, the same launches are repeated on the plain build.
#pragma once

#include "base/error.h"
#include "base/progress.h"
#include "device/sketch.h"

// For a finished run with int and add, whose launches `sketch` lists. Sets its `plain_runs` and
// `plain_wrong`.
bool repeat_plain(Trace *trace, const Sketch *sketch, const Progress *progress, Error *error);
