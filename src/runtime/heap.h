// The host code's own arrays. Its malloc, calloc and new[] are wrapped so that their sizes are
// known, and each block has spare room after it, where an overrun is seen and harms nothing.
#pragma once

#include "runtime/call.h"

// Reports `size` bytes from `pointer` that leave its array, where that is known. False if using
// them would do harm.
bool heap_check_fit(const void *pointer, uint64_t size);
bool heap_holds(const void *pointer);
void heap_report_overruns(void);
// The pointer that is stored at `pointer`, if that is in this thread's stack; else NULL.
void *heap_stack_word(const void *pointer);
