#include "figure/threads/table_rows.h"

#include <ctype.h>

#include "trace/source.h"

enum { MOST_ACCESS_ROWS = 3, MOST_FIXED_LINES = 3, FIXED_GAP = 3, FIXED_COLUMNS = 14 };

// The value that every thread has; its state is not VARIABLE_SET if there is none.
static ThreadValue common_value(const BlockView *view, const VariableRow *row) {
  ThreadValue common = {0};
  for (int thread = 0; thread < view->history->threads; thread++) {
    ThreadValue value = row->values[thread];
    if (view->threads[thread].stop < 0) continue;
    if (value.state != VARIABLE_SET || (common.state && value.bits != common.bits))
      return (ThreadValue){0};
    common = value;
  }
  return common;
}

// Returns whether the variable then needs no row.
static bool add_fixed(Arena *arena, const BlockView *view, TableRows *table, const VariableRow *row,
                      int columns) {
  const ThreadLog *log = view->history->log;
  ThreadValue value = common_value(view, row);
  if (row->depth || !row->range.is_fixed || !value.state) return false;
  const char *pointer = thread_value_pointer(log, value);
  // That `in` points to the array called `in` is no news.
  if (pointer && text_equal(pointer, arena_printf(arena, "&%s[0]", row->name))) return true;
  FixedVariable fixed = {
      .variable = row,
      .text = arena_printf(
          arena, "%s = %s", row->name,
          pointer ? pointer
                  : thread_number_text(arena, thread_value_number(log, value), FIXED_COLUMNS))};
  const FixedVariable *last = table->fixed.count ? &ARRAY_LAST(table->fixed) : NULL;
  int length = (int)strlen(fixed.text);
  fixed.line = last ? last->line : 0;
  fixed.column = last ? last->column + (int)strlen(last->text) + FIXED_GAP : 0;
  if (fixed.column + length > columns) fixed.line++, fixed.column = 0;
  if (length > columns || fixed.line == MOST_FIXED_LINES) return false;
  ARRAY_PUSH(arena, table->fixed, fixed);
  table->fixed_lines = fixed.line + 1;
  return true;
}

static TableRow variable_row(const BlockView *view, const VariableRow *variable) {
  const char *pointer = thread_value_pointer(view->history->log, common_value(view, variable));
  return (TableRow){.kind = TABLE_VARIABLE,
                    .label = variable->name,
                    .columns = pointer ? 0 : variable->range.columns,
                    .variable = variable,
                    .shared_text = pointer};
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

static void add_all_accesses(Arena *arena, const BlockView *view, TableRows *table) {
  for (int use = CELL_READ; use <= (CELL_READ | CELL_WRITTEN); use++)
    for (int array = 0; array < view->history->log->arrays.count; array++)
      add_accesses(arena, view, table, array, use);
}

// The cells that the line uses follow the variables of its own function, before those of its
// callers.
TableRows table_rows_of(Arena *arena, const ThreadPanel *panel, int fixed_columns, bool is_tight) {
  const BlockView *view = panel->view;
  TableRows table = {0};
  IntArray chosen = block_view_choose_rows(arena, view, panel->names);
  int depth = view->stop < 0 ? 0 : thread_log_site(view->history->log, view->stop)->depth;
  bool has_calls = !*panel->names && depth > 0, has_accesses = false;
  const VariableRow *before = NULL;
  for (int i = 0; i < chosen.count; i++) {
    const VariableRow *row = &view->rows.items[chosen.items[i]];
    if (row->depth > depth || (!row->is_present && is_tight) ||
        (!*panel->names && add_fixed(arena, view, &table, row, fixed_columns)))
      continue;
    if (has_calls && row->depth < depth && !has_accesses) add_all_accesses(arena, view, &table);
    has_accesses |= has_calls && row->depth < depth;
    if (has_calls &&
        (!before || before->depth != row->depth || !text_equal(before->function, row->function)))
      ARRAY_PUSH(
          arena, table.rows,
          (TableRow){.kind = TABLE_FUNCTION, .label = arena_printf(arena, "in %s", row->function)});
    ARRAY_PUSH(arena, table.rows, variable_row(view, row));
    before = row;
  }
  if (!has_accesses) add_all_accesses(arena, view, &table);
  return table;
}

static bool is_in_word(char character) {
  return isalnum((unsigned char)character) || character == '_';
}

static bool names(const char *text, const char *variable) {
  size_t length = strcspn(variable, ".[");
  for (const char *at = text; *at; at++)
    if (!strncmp(at, variable, length) && !is_in_word(at[length]) &&
        (at == text || !is_in_word(at[-1])))
      return true;
  return false;
}

void table_rows_trim(Arena *arena, const BlockView *view, TableRows *table, int count) {
  if (view->stop < 0) return;
  const ThreadSite *site = thread_log_site(view->history->log, view->stop);
  const char *text = source_line_text(
      arena, view->history->trace->sources.items[site->line.source].text, site->line.line);
  TableRow *rows = table->rows.items;
  // The callers' are last, and go from the end; then the function's own, from the earliest.
  while (table->rows.count > count && rows[table->rows.count - 1].kind == TABLE_VARIABLE &&
         rows[table->rows.count - 1].variable->depth < site->depth) {
    table->dropped++;
    table->rows.count -=
        1 + (table->rows.count > 1 && rows[table->rows.count - 2].kind == TABLE_FUNCTION);
  }
  int excess = table->rows.count - count, kept = 0;
  for (int i = 0; i < table->rows.count; i++)
    if (excess > 0 && rows[i].variable && !names(text, rows[i].label))
      excess--, table->dropped++;
    else
      rows[kept++] = rows[i];
  table->rows.count = kept;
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
