// The system's clipboard.
#pragma once

#include "base/arena.h"

void clipboard_set(const char *text);
// As valid UTF-8; "" for nothing.
const char *clipboard_text(Arena *arena);
