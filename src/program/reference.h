// --reference: a second program, which should print the same.
#pragma once

#include "program/watched_run.h"

// Adds a wrong-result to `trace` if the two printed different things, and a note if they did not.
void reference_compare(Arena *arena, Trace *trace, const WatchedRun *run, const Trace *good_trace,
                       const WatchedRun *good_run);
