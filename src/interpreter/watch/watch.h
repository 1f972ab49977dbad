// Keeps a log of what the threads of some blocks do, as MachineOptions.watch asks.
#pragma once

#include "interpreter/checks/races.h"

void watch_begin_launch(const Run *run);
void watch_end_launch(const Run *run);
// Sets block->watch, once it is known whether the block is drawn.
void watch_begin_block(const Worker *worker, Block *block);
void watch_end_block(Block *block);

// The rest are for a block that has a watch.

// Before the instruction, with all the strand's lanes.
void watch_instruction(const WarpStep *step);
// Before and after an access of `size` bytes by each lane.
void watch_access(const WarpStep *step, const LaneAccess *access, int size);
void watch_access_done(const WarpStep *step);
// An access that was refused.
void watch_stray(const WarpStep *step, uint32_t lane, const Area *area, int64_t offset);

// NULL if nothing was watched.
const struct ThreadRecord *watch_record(const Machine *machine, Arena *arena);
void watch_free(Machine *machine);
