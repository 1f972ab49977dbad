// The loop that runs instructions. Lanes that branch apart become strands, and the one that is
// furthest behind runs first, so that they come together again where the source's branches do.
#pragma once

#include "interpreter/running.h"

// Runs until the warp has ended or waits at a barrier, or should let others run. True if it has
// lanes that can go on, and `is_spinning` then says that they only wait for a flag.
bool warp_run(Worker *worker, Block *block, Warp *warp, bool *is_spinning);
