// Happens-before: whether the program forces one event of a launch to come before another, on
// every schedule. Lanes of a warp are ordered only where they meet.
#pragma once

#include "trace/trace.h"

typedef struct EventOrdering EventOrdering;

EventOrdering *ordering_of(Arena *arena, const Trace *trace, const Launch *launch);
// Both events are in the launch.
bool ordering_is_before(EventOrdering *ordering, int earlier, int later);
