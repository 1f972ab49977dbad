// What jobs need of fibers, beyond base/platform/fiber.h.
#pragma once

#include "base/platform/fiber.h"

Fiber *fiber_new_sized(void (*entry)(void), size_t stack_bytes);
// The innermost that is running, or NULL.
Fiber *fiber_current(void);
