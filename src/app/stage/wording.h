// Messages about a run are written for the command line. The window has controls, and no flags.
#pragma once

#include "base/arena.h"

// With each flag called what its control is, and algorithms by their titles.
const char *wording_without_flags(Arena *arena, const char *message);
