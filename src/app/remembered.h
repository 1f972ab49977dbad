// Small things that the window keeps until the next time, each a line in a file of the user's
// state. A home that cannot be written to only loses the remembering.
#pragma once

#include "base/arena.h"

const char *remembered_line(Arena *arena, const char *file_name);  // "" if there is none.
void remembered_set_line(const char *file_name, const char *line);
