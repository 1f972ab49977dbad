// __syncthreads() and the grid's sync, once no thread of the block can go further.
#pragma once

#include "interpreter/running.h"

// Checks that the threads all wait at one barrier, and lets them go on. At the grid's they go on
// only when `Block.waits_for_grid` is cleared. False if all threads have ended.
bool barrier_pass(Worker *worker, Block *block);
