// The host code's own arrays. Its malloc, calloc and new[] are wrapped so that their sizes are
// known, and each block has spare room after it, where an overrun is seen and harms nothing.
#pragma once

#include "runtime/call.h"

// Reports `size` bytes from `pointer` that leave its array, where that is known. False if using
// them would do harm.
bool heap_check_fit(const void *pointer, uint64_t size);
bool heap_holds(const void *pointer);
void heap_report_overruns(void);
