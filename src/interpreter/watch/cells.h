// The cells of memory that a watched block uses, and their names.
#pragma once

#include "interpreter/watch/watching.h"

// Whether the array is one of the user's, and not a table that a compiler or a library keeps.
bool cells_are_shown(const Area *area);
// Adds an access by the open stop to each cell among these bytes.
void cells_access(const WarpStep *step, uint32_t lane, const Area *area, int64_t offset, int size);
// Gives those accesses the values that their cells now have.
void cells_read_values(BlockWatch *block);
// A pointer's place in ThreadLog.pointers.
int cells_pointer(const WarpStep *step, uint64_t address);
