// The rows of the table of threads, and what each says of a thread.
#pragma once

#include "figure/threads/thread_panel.h"

typedef enum { TABLE_VARIABLE, TABLE_ACCESS, TABLE_FUNCTION } TableRowKind;

typedef struct {
  TableRowKind kind;
  const char *label;
  int columns;        // That its widest entry needs.
  int whole_columns;  // The same, if cells are named with their array.
  const VariableRow *variable;
  const char *shared_text;  // Of a pointer that is now the same in every thread; else NULL.
  // Each thread's `ordinal`-th cell of this array and use. The last row also stands for any more.
  int array, use, ordinal;
  bool is_last;
} TableRow;

// A variable that never differs between threads, so that one value will do.
typedef struct {
  const VariableRow *variable;
  const char *text;  // "n = 8"
  int line, column;
} FixedVariable;

typedef struct {
  ARRAY(TableRow) rows;
  ARRAY(FixedVariable) fixed;
  int fixed_lines;
  int dropped;  // Rows that table_rows_trim took out.
} TableRows;

// `fixed_columns` is the length of a line of those. `is_tight` leaves out what is not in scope.
TableRows table_rows_of(Arena *arena, const ThreadPanel *panel, int fixed_columns, bool is_tight);
// Towards `count` rows, by taking out variables that the active line does not name.
void table_rows_trim(Arena *arena, const BlockView *view, TableRows *table, int count);
// NULL if the thread has none in that row. `is_followed` says whether it has more than the rows
// show.
const ThreadAccess *table_row_access(const BlockView *view, const TableRow *row, int thread,
                                     bool *is_followed);
// "reads s[ ]" over indices, or only "reads" where `columns` is enough for the cells' whole names.
const char *table_row_label(Arena *arena, const BlockView *view, const TableRow *row, int columns);
const char *table_row_text(Arena *arena, const BlockView *view, const TableRow *row, int thread,
                           int columns);
