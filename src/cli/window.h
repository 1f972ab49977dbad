// What the commands that open the window share.
#pragma once

#include "app/desktop.h"
#include "cli/command.h"

// Completes `start` from the flags, and returns when the window is closed.
bool window_open(Invocation *invocation, AppStart start, Error *error);
// Opens `screen` on the algorithms that the operands name.
bool window_open_operands(Invocation *invocation, const char *screen, Error *error);
