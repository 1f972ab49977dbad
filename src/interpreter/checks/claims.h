// The search for races in global memory while blocks are checked on all cores. It can only prove
// that there is none: each array must be only read, or have each cell used by one thread alone.
// Anything else is a doubt, after which the blocks are undone and checked in order on one core.
#pragma once

#include "interpreter/checks/races.h"

// `used` is what the launch's blocks have done so far. NULL if that rules it out, if there is no
// memory, or if setting up would take longer than `seconds`.
Claims *claims_begin(Run *run, const Footprint *used, int count, double seconds);
// Before each store, in any block. One that could not be undone is a doubt, and must not be made.
bool claims_allow_write(const WarpStep *step, const Area *area);
// For each access of a block that is checked.
void claims_take(const WarpStep *step, const LaneAccess *access);
// Returns whether the proof held. If not, global memory is as it was at the beginning.
bool claims_end(Run *run);
