// What a text of lines is made of: headings above, then data in columns of numbers or of labels.
// Whatever is set aside here gets a notice, so that a mistyped number is never dropped in silence.
#pragma once

#include "input/cells.h"
#include "input/reading.h"

typedef struct {
  int numeric, others;  // Cells of each kind.
  bool is_label;        // Names, dates or row numbers: not data.
} LayoutColumn;

typedef struct {
  char delimiter;
  Span header;  // The line that names the columns; empty if there is none.
  Span data;    // From the first line of numbers to the last.
  int lines;    // Of the data, not counting empty ones.
  bool ragged, has_labels;
  ARRAY(LayoutColumn) columns;
} TableLayout;

TableLayout layout_of(NumbersReader *reading);
// Blank, or a comment.
bool layout_skips(const TableLayout *layout, Span line);
