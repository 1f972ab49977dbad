// For a child process that runs code which may crash, never end or eat memory. This contains
// mistakes; it is no defence against code that means harm.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum { CHILD_TIMEOUT, CHILD_DIVISION, CHILD_BAD_ADDRESS, CHILD_CRASH } ChildFault;

// Makes the child end with its parent, leave no core file, and write no file of over `file_bytes`.
void child_confine(size_t file_bytes);

// Sets standard output aside for child_answer, sends what is printed to standard error, and makes
// the child end with its parent. `on_fault` runs in a signal handler, and must not return.
void child_begin(void (*on_fault)(ChildFault));
// False if the parent no longer listens. Safe in `on_fault`.
bool child_answer(const void *bytes, size_t size);
void child_limit_memory(size_t bytes);
// CHILD_TIMEOUT comes after that long, by processor time or by the clock. 0 seconds cancels it.
void child_limit_time(int seconds, bool by_processor_time);
