// Which way text reads, by Unicode's bidirectional algorithm.
#pragma once

#include <stdbool.h>

#include "base/arena.h"

// Unseen characters that count as a letter of either direction.
#define LEFT_TO_RIGHT_MARK "\u200E"
#define RIGHT_TO_LEFT_MARK "\u200F"

typedef enum { NO_DIRECTION, LEFT_TO_RIGHT, RIGHT_TO_LEFT } Direction;

// Of the text up to a newline: that of a mark at its start, or else of its first word, unless more
// than two thirds of the words go the other way, as when a sentence opens with a foreign name.
Direction direction_of(const char *text);
// Whether any of it reads from right to left.
bool direction_has_right_to_left(const char *text);
bool direction_has_arabic(const char *text);
// For each byte of a line, how deep it lies in changes of direction: odd for right to left.
const signed char *direction_levels(Arena *arena, const char *line, bool right_to_left);
// Given the levels of a line's pieces, their numbers from left to right.
const int *direction_order(Arena *arena, const signed char *levels, int count);
