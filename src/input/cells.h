// Lines and the cells in them, walked in place so that a large text needs no copy.
#pragma once

#include "input/document.h"

// Besides ";", ",", "|" and a tab: runs of blanks divide cells, or a line is one cell.
enum { DELIMITER_BLANKS = ' ', DELIMITER_NONE = '\n' };

typedef enum {
  CELL_EMPTY,
  CELL_NUMERIC,  // Meant as one or more numbers, though they may not be valid.
  CELL_WORDS,
  CELL_OTHER,  // "5%", "2024-01-31", "1O"
} CellKind;

typedef struct {
  Span rest;
  char delimiter;
  bool ended;
} CellCursor;

typedef struct {
  int cells;  // Up to the last that is not empty.
  int numeric, words, others;
} LineShape;

// Takes the first line off `*rest`. A line end within quotes does not count.
bool cells_next_line(Span *rest, Span *line);
CellCursor cells_of(Span line, char delimiter);
// Without its quotes and outer blanks.
bool cells_next(CellCursor *cursor, Span *cell);
// Empty if the line is too short.
Span cells_at(Span line, char delimiter, int column);
CellKind cells_kind(Span cell);
LineShape cells_shape(Span line, char delimiter);
// Judged from the lines that look most like data, since a title may hold any punctuation.
char cells_delimiter(Span text);
