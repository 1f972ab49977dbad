// What the commands that open the window share.
#pragma once

#include "app/app.h"
#include "cli/command.h"

extern const FlagGroup WINDOW_FLAGS;
extern const FlagGroup WINDOW_FRAME_FLAGS;  // Only those that apply where no run is drawn.

// Completes `start` from the flags of WINDOW_FLAGS, and returns when the window is closed.
bool window_open(Invocation *invocation, AppStart start, Error *error);
// Opens `screen` on the algorithms that the operands name.
bool window_open_operands(Invocation *invocation, const char *screen, Error *error);
