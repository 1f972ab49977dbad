// Students declare room for the largest input. The figure should show the room that was used.
#pragma once

#include "trace/trace.h"

// Cuts each buffer after the last cell touched. Inputs, and outputs that start unwritten, stay
// whole, as does a buffer that was overrun.
void trim_buffers(Arena *arena, Trace *trace);
