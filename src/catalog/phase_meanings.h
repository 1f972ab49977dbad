// What a phase is for, where the shape of its writes would not say it or would mislead.
#pragma once

#include "trace/trace.h"

// Adds to a finished trace the meanings of the phases in its sources.
void phase_meanings_add(Arena *arena, Trace *trace);
