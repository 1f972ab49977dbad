// Text from files and command lines may not be UTF-8, and XML and Cairo refuse what is not.
#pragma once

#include <stdint.h>

#include "base/arena.h"

enum { UTF8_REPLACEMENT = 0xFFFD };

// The character at `*text`, which is moved past it. A byte that starts none gives UTF8_REPLACEMENT.
uint32_t utf8_next(const char **text);
// Past the byte-order mark, if the text begins with one.
const char *utf8_past_mark(const char *text);
// A copy with U+FFFD for every stray byte, and every control character but tab and line ends.
char *utf8_repaired(Arena *arena, const char *text);
