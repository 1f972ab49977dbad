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
  // Each thread's `ordinal`-th cell of this array and use. The last row also stands for any more.
  int array, use, ordinal;
  bool is_last;
} TableRow;

typedef struct {
  ARRAY(TableRow) rows;
  ARRAY(const VariableRow *) fixed;  // They are the same in every thread, so one value will do.
} TableRows;

// `most_fixed` is how many characters those may take. `is_tight` leaves out what is not in scope.
TableRows table_rows_of(Arena *arena, const ThreadPanel *panel, int most_fixed, bool is_tight);
const char *table_fixed_text(Arena *arena, const ThreadLog *log, const VariableRow *row,
                             int threads);
// NULL if the thread has none in that row. `is_followed` says whether it has more than the rows
// show.
const ThreadAccess *table_row_access(const BlockView *view, const TableRow *row, int thread,
                                     bool *is_followed);
// "reads s[ ]" over indices, or only "reads" where `columns` is enough for the cells' whole names.
const char *table_row_label(Arena *arena, const BlockView *view, const TableRow *row, int columns);
const char *table_row_text(Arena *arena, const BlockView *view, const TableRow *row, int thread,
                           int columns);
