// What the layers above take for granted about a trace, checked for one that comes from outside.
#pragma once

#include "trace/trace.h"

// The first thing wrong, such as "event 12 is invalid", or NULL.
const char *trace_fault(Arena *arena, const Trace *trace);
