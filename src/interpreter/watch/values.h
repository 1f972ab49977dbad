// The variables of a watched block's threads.
#pragma once

#include "interpreter/watch/watching.h"

// Of one of the user's functions.
Activation *values_activation(const WarpStep *step, const Context *context);
// Notes which registers the instruction is about to make the holders of variables.
void values_follow(const WarpStep *step, Activation *activation, uint32_t lanes);
// The variables that are out of scope at `place` have no value when a loop comes round to them
// again.
void values_forget(const WarpStep *step, LanePlace place, int pc, uint32_t lanes);
// Adds to the log what has changed in these lanes, which are at `place`. Returns how many changes.
int values_sample(const WarpStep *step, LanePlace place, int pc, uint32_t lanes);
// The nearest of the user's functions from `context` outwards, or NULL. `pc` goes with it.
const Context *values_own_context(const Context *context, int *pc);
