// One order for a launch's events, whatever order they were recorded in.
#pragma once

#include "recorder/record.h"
#include "trace/trace.h"

// Returns their positions, ordered so that each comes after the events that it depends on and
// after all that its block did before the last barrier. `events[i]` has the id `first_id + i`.
// Events with no line are given one, and an operand that names no possible event is cleared.
const int *event_order(Arena *scratch, EventRecord *events, int count, uint32_t first_id,
                       const Launch *launch);
