// Which column each cell stands in. A buffer as wide as the input is in index order. A narrower
// one, such as a register or partial sums, stands under the data that it came from.
#pragma once

#include "analysis/analysis.h"

// Both lists ascend, and columns are at least 1 apart.
typedef struct Placement {
  int count;
  int *indices;
  float *columns;
  // In an excerpt: what it was cut from, and where each of those columns has gone.
  const struct Placement *whole;
  const float *new_columns;
} Placement;

// In an excerpt, a cell that is left out has its column half way between two that are kept.
static inline bool placement_is_gap(float column) {
  return column != (float)(int)column;
}

// The writes of one step to one buffer or, in a small table, to one of its rows.
typedef struct {
  int step, buffer;
  int table_row;  // -1 when the buffer is drawn on one line.
  int first_write, write_count;
  bool echo;
  Placement *placement;  // Of the whole buffer or table row, after these writes.
} WriteBatch;

typedef struct {
  ARRAY(WriteBatch) parts;  // In the order of the analysis's rows.
  int *first_part;          // For each step, and one more.
  Placement **of_findings;  // For each: the whole of the buffer that it points at, or NULL.
  int columns;
  int input_columns;
  int *whole_columns;  // In an excerpt, what each column was before; else NULL.
} Placements;

// With `in_order`, every buffer is in index order, and has one placement.
Placements placements_of(Arena *arena, const Analysis *analysis, bool in_order);

Placement *placement_new(Arena *arena, int capacity);
void placement_add(Placement *placement, int index, float column);
// The column of a cell, or -1.
float placement_column(const Placement *placement, int index);
// The first position in the lists whose column is at least `column`.
int placement_seek(const Placement *placement, float column);
// The position in the lists of the cell in `column`, or -1.
int placement_at(const Placement *placement, float column);
// The row of a stacked table that holds `index`; -1 in any other buffer.
int placement_table_row(const Buffer *buffer, int index);
