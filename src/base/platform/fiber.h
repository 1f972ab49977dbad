// A stack that can be left and resumed. Each CUDA thread that waits on the CPU holds one.
#pragma once

#include <stddef.h>

typedef struct Fiber Fiber;

// NULL when there is no memory. `entry` runs at the first resume, and must never return.
Fiber *fiber_new(void (*entry)(void));
void fiber_free(Fiber *fiber);
// Runs `fiber` until it suspends.
void fiber_resume(Fiber *fiber);
void fiber_suspend(Fiber *fiber);
