// Breaking a line of source that is too long, where its author would have.
#pragma once

#include "figure/panel/syntax.h"

typedef struct {
  int line;        // From 0.
  int start, end;  // In the line's bytes.
  int indent;      // Columns before `start`.
} CodeRow;

typedef ARRAY(CodeRow) CodeRows;

// Adds one row or more, each at most `columns` wide.
void code_wrap_line(Arena *arena, const SourceLines *lines, int index, int columns, CodeRows *rows);
