// The local variables of the host code, as far as this thread's frames tell.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// The pointer that is stored at `pointer`, if that is in the stack; else NULL.
void *host_stack_word(const void *pointer);
// Whether `size` bytes from `pointer` begin in a frame and run past its end.
bool host_stack_is_overrun(const void *pointer, uint64_t size);
