// The desktop's loop: sleep until something happens, then tick.
#pragma once

#include "app/start.h"

// Returns when the window is closed. Having no display is a machine error; a start that cannot be
// shown (a bad input, a damaged saved run) is an input error, reported before any window opens.
bool desktop_run(const AppStart *start, Error *error);
