// The commonest instructions of a block that nobody records or watches, in one tight loop.
#pragma once

#include "interpreter/running.h"

// A loop lets other warps run now and then. Much more rarely it lets the other lanes of its own
// warp run, in case it waits for them through a variable that is not volatile.
enum { LAPS_A_TURN = 1 << 10, LAPS_BEFORE_PARKING = 1 << 16 };

// Runs the strand up to `limit`, or up to an instruction that needs more care: one that parts its
// lanes, makes them wait, or may be at fault. That one is left untouched.
void hurry_run(WarpStep *step, Strand *strand, int limit);
