// Atomics and flags. They carry a level, and in a checked block what their writer knew.
#pragma once

#include "interpreter/checks/races.h"

void atomics_run(const WarpStep *step, const LaneAccess *access);
void atomics_acquire(const WarpStep *step, uint32_t lane, SyncCell *cell);
void atomics_release(const WarpStep *step, uint32_t lane, SyncCell *cell, bool is_update);
