// The check that a trace tells the truth: replaying its stores must give the cells that were
// copied back from the device, at every barrier and after every launch. A race can break it.
#pragma once

#include "base/error.h"
#include "trace/trace.h"

// On a mismatch the error names the first launch, barrier and cell that differ.
bool replay_matches(const Trace *trace, Error *error);
