// What the page needs to know of a frame: for its address, for a screen reader, and to tell which
// keys and touches are the program's.
#pragma once

#include "app/shell.h"

// As JSON. Places are in pixels. The texts take longer, and so may be left out.
const char *description_of(Arena *arena, const Shell *shell, bool with_texts);
