// Shuffles, votes, matches, reductions and __syncwarp(): the lanes of a mask wait for each other.
#pragma once

#include "interpreter/running.h"

// Carries out one exchange whose lanes have all arrived, and makes them ready. With `is_stuck`,
// the others never will, which is a fault. False if there was none to do.
bool exchange_run(Worker *worker, Block *block, Warp *warp, bool is_stuck);
