#include "figure/threads/table_rows.h"

#include "base/integers.h"

enum { MOST_ACCESS_ROWS = 3, FIXED_GAP = 3, FIXED_COLUMNS = 14 };

const char *table_fixed_text(Arena *arena, const ThreadLog *log, const VariableRow *row,
                             int threads) {
  for (int thread = 0; thread < threads; thread++) {
    if (row->values[thread].state != VARIABLE_SET) continue;
    const char *pointer = thread_value_pointer(log, row->values[thread]);
    return arena_printf(
        arena, "%s = %s", row->name,
        pointer ? pointer
                : thread_number_text(arena, thread_value_number(log, row->values[thread]),
                                     FIXED_COLUMNS));
  }
  return NULL;
}

// A variable that only some threads have, or have set, needs its row.
static bool is_set_in_all(const BlockView *view, const VariableRow *row) {
  for (int thread = 0; thread < view->history->threads; thread++)
    if (row->values[thread].state != VARIABLE_SET && view->threads[thread].stop >= 0) return false;
  return row->is_present;
}

static void add_variables(Arena *arena, const ThreadPanel *panel, TableRows *table, int most_fixed,
                          bool is_tight) {
  const BlockView *view = panel->view;
  IntArray chosen = block_view_choose_rows(arena, view, panel->names);
  bool has_calls = !*panel->names && chosen.count && view->rows.items[chosen.items[0]].depth > 0;
  const VariableRow *before = NULL;
  for (int i = 0; i < chosen.count; i++) {
    const VariableRow *row = &view->rows.items[chosen.items[i]];
    if (!row->is_present && is_tight) continue;
    if (!*panel->names && !row->depth && row->range.is_fixed && is_set_in_all(view, row)) {
      most_fixed -= FIXED_GAP + (int)strlen(table_fixed_text(arena, view->history->log, row,
                                                             view->history->threads));
      if (most_fixed >= 0) ARRAY_PUSH(arena, table->fixed, row);
      if (most_fixed >= 0) continue;
    }
    if (has_calls &&
        (!before || before->depth != row->depth || !text_equal(before->function, row->function)))
      ARRAY_PUSH(
          arena, table->rows,
          (TableRow){.kind = TABLE_FUNCTION, .label = arena_printf(arena, "in %s", row->function)});
    ARRAY_PUSH(arena, table->rows,
               (TableRow){.kind = TABLE_VARIABLE,
                          .label = row->name,
                          .columns = row->range.columns,
                          .variable = row});
    before = row;
  }
}

// Whether it is the thread's first such use of its cell.
static bool is_counted(const ThreadLog *log, AccessList accesses, int at, int array, int use) {
  const ThreadAccess *access = accesses.items[at];
  if (access->use != use || log->cells.items[access->cell].array != array) return false;
  while (--at >= 0)
    if (accesses.items[at]->cell == access->cell && accesses.items[at]->use == use) return false;
  return true;
}

const ThreadAccess *table_row_access(const BlockView *view, const TableRow *row, int thread,
                                     bool *is_followed) {
  AccessList accesses = view->accesses[thread];
  const ThreadAccess *found = NULL;
  *is_followed = false;
  for (int i = 0, count = 0; i < accesses.count && !*is_followed; i++) {
    if (!is_counted(view->history->log, accesses, i, row->array, row->use)) continue;
    *is_followed = found != NULL;
    if (count++ == row->ordinal) found = accesses.items[i];
  }
  return found;
}

static void add_accesses(Arena *arena, const BlockView *view, TableRows *table, int array,
                         int use) {
  static const char *const VERBS[] = {
      [CELL_READ] = "reads", [CELL_WRITTEN] = "writes", [CELL_READ | CELL_WRITTEN] = "updates"};
  const BlockHistory *history = view->history;
  const ThreadLog *log = history->log;
  TableRow row = {
      .kind = TABLE_ACCESS, .array = array, .use = use, .columns = history->index_columns[array]};
  for (bool has_more = true; has_more && row.ordinal < MOST_ACCESS_ROWS; row.ordinal++) {
    const ThreadAccess *any = NULL;
    has_more = false;
    for (int thread = 0; thread < history->threads && !has_more; thread++) {
      const ThreadAccess *access = table_row_access(view, &row, thread, &has_more);
      if (access) any = access;
    }
    if (!any) return;
    row.is_last = row.ordinal == MOST_ACCESS_ROWS - 1;
    row.columns += row.is_last && has_more;
    row.label = VERBS[use];
    const char *index = log->cells.items[any->cell].index;
    row.whole_columns =
        row.columns + (int)(strlen(log->arrays.items[array].name) + strlen(index) -
                            strlen(block_history_short_index(arena, &log->cells.items[any->cell])));
    ARRAY_PUSH(arena, table->rows, row);
  }
}

TableRows table_rows_of(Arena *arena, const ThreadPanel *panel, int most_fixed, bool is_tight) {
  TableRows table = {0};
  add_variables(arena, panel, &table, most_fixed, is_tight);
  for (int use = CELL_READ; use <= (CELL_READ | CELL_WRITTEN); use++)
    for (int array = 0; array < panel->view->history->log->arrays.count; array++)
      add_accesses(arena, panel->view, &table, array, use);
  return table;
}

const char *table_row_label(Arena *arena, const BlockView *view, const TableRow *row, int columns) {
  if (row->kind != TABLE_ACCESS || columns >= row->whole_columns) return row->label;
  const BlockHistory *history = view->history;
  return arena_printf(arena, "%s %s%s", row->label, history->log->arrays.items[row->array].name,
                      history->index_columns[row->array] ? "[ ]" : "");
}

const char *table_row_text(Arena *arena, const BlockView *view, const TableRow *row, int thread,
                           int columns) {
  const ThreadLog *log = view->history->log;
  if (row->kind == TABLE_VARIABLE) {
    Value number = thread_value_number(log, row->variable->values[thread]);
    if (number.type) return thread_number_text(arena, number, columns);
    // The end of a pointer's name is what differs between threads.
    const char *text = thread_words_value(arena, log, row->variable->values[thread]);
    int excess = (int)strlen(text) - columns;
    while (excess > 0 && text[excess + 1] & 0x80) excess++;
    return excess > 0 ? arena_printf(arena, "…%s", text + excess + 1) : text;
  }
  bool is_followed;
  const ThreadAccess *access =
      row->kind == TABLE_ACCESS ? table_row_access(view, row, thread, &is_followed) : NULL;
  if (!access) return "";
  const char *index = columns >= row->whole_columns
                          ? thread_words_cell(arena, log, access->cell)
                          : block_history_short_index(arena, &log->cells.items[access->cell]);
  return arena_printf(arena, "%s%s", *index ? index : "•", is_followed && row->is_last ? "…" : "");
}
