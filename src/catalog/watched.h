// The variables of a run's threads. The recorder does not see them, so the run is made again on the
// interpreter, which needs no compiler.
#pragma once

#include "base/error.h"
#include "base/progress.h"
#include "options/run.h"
#include "trace/thread_record.h"

// A trace of the same run that has `threads`, or NULL on failure. A user's program cannot be run
// again here, so for that it is `run` itself. Safe on any thread.
const Trace *catalog_watched(Arena *arena, const Trace *run, ThreadWatch watch, Progress *progress,
                             Error *error);
// The same from the options, for a run that has not been made.
const Trace *catalog_watch(Arena *arena, const RunOptions *options, ThreadWatch watch,
                           Progress *progress, Error *error);
