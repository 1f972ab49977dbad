// Catches the host using managed or pinned memory before it has waited for the device. While the
// host code runs, the pages that the device may still be using are closed.
#pragma once

#include "base/platform/traps.h"

// Around each call of the runtime: see BEGIN_CALL.
bool guard_enter(const char *name);
void guard_leave(const bool *is_outermost);
// Reports the access if it is too early, and opens the page. False if the trap is not a guard's.
bool guard_catch(const Trap *trap);
