// What every access to global or shared memory needs: its array, and a note of what it did.
#pragma once

#include <string.h>

#include "interpreter/checks/races.h"

// The array that a generic address is in or has strayed from, or NULL.
Area *memory_find(const WarpStep *step, uint64_t address);
// The generic address of each lane's access.
void memory_addresses(const WarpStep *step, uint64_t *addresses);
// Takes from `lanes` the first one and all others that use its array rightly, as `access`. If the
// first one's access is faulty it is reported and taken alone, and the result is false.
bool memory_take_lanes(const WarpStep *step, const uint64_t *addresses, int size, uint32_t *lanes,
                       int64_t *offsets, LaneAccess *access);
// Adds `size` bytes for each lane to the launch's footprint and counters.
void memory_touch(const WarpStep *step, const LaneAccess *access, int size, int touches);
// Call it before a write, so that the block can be run again.
void memory_keep_old(Worker *worker, Area *area, int64_t offset, int size);
void memory_undo(Worker *worker);
// Marks bytes as set, or as holding this garbage.
void memory_mark(Area *area, int64_t offset, int size, uint32_t garbage);

// Takes a flag that a loop may be waiting for into account.
static inline void memory_note_poll(const WarpStep *step, uint64_t address, uint64_t value) {
  if ((step->instruction->traits | step->context->traits) & POLLS)
    step->warp->polled =
        ((step->warp->polled * 31 + address) * 0x9E3779B97F4A7C15U + value) * 2 + 1;
}
