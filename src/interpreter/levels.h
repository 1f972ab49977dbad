// Work and span. An operation's level is one more than that of all that had to come before it.
#pragma once

#include "interpreter/running.h"

// Levels above this are counted in the span, but their work is taken to be at this one.
enum { MOST_LEVELS = 1 << 20 };

// Brings the warp's `levels` up to date.
void levels_settle(Worker *worker, Warp *warp);

static inline void levels_add_work(Worker *worker, Warp *warp, uint32_t lanes, uint32_t amount) {
  if (lanes != warp->working) {
    levels_settle(worker, warp);
    warp->working = lanes;
  }
  warp->work += amount;
}

uint32_t levels_highest(Worker *worker, Warp *warp, uint32_t lanes);
void levels_raise(Warp *warp, uint32_t lanes, uint32_t level);  // They must be settled.
// Adds a worker's counts to the program's, when its launch has ended.
void levels_collect(Machine *machine, const WorkerCounts *tally, uint32_t base_level);
