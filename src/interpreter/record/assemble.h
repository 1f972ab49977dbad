// From the timeline to a trace.
#pragma once

#include "interpreter/state.h"

Trace *assemble_trace(Machine *machine, Arena *arena);
