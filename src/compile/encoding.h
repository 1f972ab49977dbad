// Source files as editors save them.
#pragma once

#include "base/file.h"

// As UTF-8 with no byte-order mark and "\n" at the ends of lines, from UTF-8, UTF-16 or
// Windows-1252. NULL if it is not text.
char *source_decode(Arena *arena, FileContents contents);
