// For a child process that runs code which may crash, never end or eat memory. This contains
// mistakes; it is no defence against code that means harm.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Makes the child end with its parent, leave no core file, and write no file of over `file_bytes`.
void child_confine(size_t file_bytes);

// Sets standard output aside for child_answer, and sends what is printed to standard error.
void child_begin(void);
// False if the parent no longer listens. Safe in a signal handler.
bool child_answer(const void *bytes, size_t size);
void child_limit_memory(size_t bytes);
