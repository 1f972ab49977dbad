// Text from files and command lines may not be UTF-8, and XML and Cairo refuse what is not.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"

enum { UTF8_REPLACEMENT = 0xFFFD };

// The character at `*text`, which is moved past it. A byte that starts none gives UTF8_REPLACEMENT.
uint32_t utf8_next(const char **text);

// Positions and lengths are in bytes. These stop at the text's end.

// Where the character that holds `position` starts.
int utf8_start(const char *text, int position);
// The characters in the first `length` bytes, and the position after `count` characters.
int utf8_count(const char *text, int length);
int utf8_skip(const char *text, int count);
// Of what a reader takes for the first character: a letter and its accents, say.
int utf8_grapheme_length(const char *text);
// That `length` bytes take on a terminal: two for a Chinese character, none for an accent.
int utf8_columns(const char *text, int length);
// Of the graphemes that fit in `columns`, or of the first if it does not.
int utf8_fitting_length(const char *text, int columns);

// Whether utf8_repaired keeps it.
bool utf8_is_printable(uint32_t character);
// Past the byte-order mark, if the text begins with one.
const char *utf8_past_mark(const char *text);
// A copy with U+FFFD for every stray byte, and every control character but tab and line ends.
char *utf8_repaired(Arena *arena, const char *text);
