// A text as lines on a grid of columns. Positions are in bytes, and lines and columns count from 0.
#pragma once

#include "editor/text_edit.h"

enum { TAB_COLUMNS = 4 };

int lines_count(const char *text);  // One more than its line breaks.
int lines_number_at(const char *text, int position);
int lines_start_of(const char *text, int line);          // Of the last, if there are fewer.
TextRange lines_around(const char *text, int position);  // Without the line break.

// How many columns the character of `length` bytes at `text` takes, if it starts in `column`.
int lines_character_width(const char *text, int length, int column);
int lines_column_at(const char *text, int position);
// The position nearest to `column` in the line that starts at `start`.
int lines_position_at(const char *text, int start, float column);

// What became of the lines of one text in another.
typedef struct {
  int first_changed, first_moved, growth;
} LineShift;

LineShift lines_shift(const char *before, const char *after);
int lines_follow(LineShift shift, int line);  // -1 for a line that was changed.
