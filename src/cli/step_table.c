#include "cli/step_table.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "analysis/describe.h"
#include "base/integers.h"
#include "base/text.h"
#include "cli/terminal.h"

enum { MOST_STEPS = 40, STEPS_AT_EACH_END = 12, FEWEST_CELLS = 4, GAP = 2 };

typedef struct {
  Arena *arena;
  const Analysis *analysis;
  StepTableOptions options;
  int phase_width, work_width, span_width, name_width, cell_width;
  int most_cells;      // On one line.
  int longest_buffer;  // Of those shown.
  int indexed_length;  // The length that the latest line of indices was printed for.
  bool left_out, has_unwritten, has_garbage, has_blocks;
} Table;

static const char STEP_HEADING[] = "step";

static const Buffer *buffer_of(const Table *table, const Row *row) {
  return &table->analysis->trace->buffers.items[row->buffer];
}

static bool shows_step(const Table *table, int step) {
  int count = table->analysis->steps.count;
  return table->options.full || count <= MOST_STEPS || step < STEPS_AT_EACH_END ||
         step >= count - STEPS_AT_EACH_END;
}

static const char *phase_of(const Table *table, const Step *step) {
  if (!*step->detail) return step->phase;
  return arena_printf(table->arena, "%s, %s", step->phase, step->detail);
}

static int digits_of(int64_t number) {
  return snprintf(NULL, 0, "%" PRId64, number);
}

static int cells_column(const Table *table) {
  return (int)strlen(STEP_HEADING) + table->phase_width + table->work_width + table->span_width +
         table->name_width + 4 * GAP;
}

static void measure(Table *table) {
  const Analysis *analysis = table->analysis;
  table->phase_width = table->name_width = (int)strlen("phase");
  table->work_width = int_max((int)strlen("work"), digits_of(analysis->counters.work));
  table->span_width = int_max((int)strlen("span"), digits_of(analysis->counters.span));
  for (int i = 0; i < analysis->rows.count; i++) {
    const Row *row = &analysis->rows.items[i];
    const char *phase = phase_of(table, &analysis->steps.items[row->step]);
    table->phase_width = int_max(table->phase_width, terminal_width_of(phase));
    table->name_width = int_max(table->name_width, terminal_width_of(buffer_of(table, row)->name));
    table->longest_buffer = int_max(table->longest_buffer, buffer_of(table, row)->length);
  }
  table->cell_width = digits_of(table->longest_buffer - 1);
  for (int i = 0; i < analysis->writes.count; i++) {
    int width = terminal_width_of(describe_value(table->arena, &analysis->writes.items[i]));
    table->cell_width = int_max(table->cell_width, width);
  }
  int room = (terminal_columns() - cells_column(table)) / (table->cell_width + 1);
  table->most_cells = table->options.full ? INT_MAX : int_max(room, FEWEST_CELLS);
}

// The index to print after `index` in an array of `length`. Prints the ellipsis where it jumps.
static int next_index(Table *table, int index, int length) {
  int shown = table->most_cells - 1, head = int_divide_up(int_min(shown, length), 2);
  if (length <= table->most_cells || index + 1 != head) return index + 1;
  terminal_print(STYLE_FAINT, "%*s…", table->cell_width, "");
  table->left_out = true;
  return length - (shown - head);
}

static void print_indices(Table *table, int length) {
  for (int i = 0; i < length; i = next_index(table, i, length))
    terminal_print(STYLE_FAINT, " %*d", table->cell_width, i);
  terminal_print(STYLE_PLAIN, "\n");
  table->indexed_length = length;
}

// Arrays of different lengths end in different indices once their middles are left out.
static void reprint_indices_for(Table *table, int length) {
  bool both_whole = length <= table->most_cells && table->indexed_length <= table->most_cells;
  if (length == table->indexed_length || (both_whole && length < table->indexed_length)) return;
  if (length <= (table->most_cells - 1) / 2) return;
  terminal_print(STYLE_PLAIN, "%*s", cells_column(table), "");
  print_indices(table, length);
}

static char separator_before(Table *table, const Buffer *buffer, int index) {
  bool begins_block = buffer->block_length && index && index % buffer->block_length == 0;
  table->has_blocks |= begins_block;
  if (begins_block) return '|';
  for (int row = 1; index && row < buffer->rows; row++)
    if (buffer->row_starts[row] == index) return '/';
  return ' ';
}

static void print_cells(Table *table, const Row *row) {
  const Analysis *analysis = table->analysis;
  const Buffer *buffer = buffer_of(table, row);
  for (int i = 0; i < buffer->length; i = next_index(table, i, buffer->length)) {
    int found = analysis_write_at(analysis, (Cell){row->buffer, i}, row->step);
    terminal_print(STYLE_PLAIN, "%c", separator_before(table, buffer, i));
    if (found < 0) {
      terminal_print(STYLE_FAINT, "%*s·", table->cell_width - 1, "");
      table->has_unwritten = true;
      continue;
    }
    const Write *write = &analysis->writes.items[found];
    const char *text = describe_value(table->arena, write);
    table->has_garbage |= write->value.type == VALUE_NONE;
    terminal_print(write->step == row->step ? STYLE_STRONG : STYLE_FAINT, "%*s%s",
                   table->cell_width - terminal_width_of(text), "", text);
  }
  terminal_print(STYLE_PLAIN, "\n");
}

static void print_labels(const Table *table, const char *step, const char *phase, const char *work,
                         const char *span, const char *name) {
  terminal_print(STYLE_PLAIN, "%*s%*s", (int)strlen(STEP_HEADING), step, GAP, "");
  terminal_print_padded(STYLE_PLAIN, phase, table->phase_width);
  terminal_print(STYLE_PLAIN, "%*s%*s%*s", GAP + table->work_width, work, GAP + table->span_width,
                 span, GAP, "");
  terminal_print_padded(STYLE_PLAIN, name, table->name_width);
}

static bool repeats_buffer(const Row *first, const Row *row) {
  for (const Row *earlier = first; earlier < row; earlier++)
    if (earlier->buffer == row->buffer) return true;
  return false;
}

// A struct's fields come as they were declared, in whatever order the compiler stores them.
static const Row *rows_in_order(const Table *table, const Step *step) {
  Row *rows = arena_copy(table->arena, table->analysis->rows.items + step->first_row,
                         sizeof *rows * (size_t)step->row_count);
  for (int i = 0; i < step->row_count; i++) {
    if (!buffer_of(table, &rows[i])->field) continue;
    const char *array = buffer_of(table, &rows[i])->array;
    for (int j = i + 1; j < step->row_count; j++) {
      const Buffer *other = buffer_of(table, &rows[j]);
      if (!other->field || !text_equal(other->array, array) || rows[j].buffer >= rows[i].buffer)
        continue;
      Row later = rows[i];
      rows[i] = rows[j];
      rows[j] = later;
    }
  }
  return rows;
}

static void print_step(Table *table, int number) {
  Arena *arena = table->arena;
  const Step *step = &table->analysis->steps.items[number];
  const Row *rows = rows_in_order(table, step);
  for (const Row *row = rows; row < rows + step->row_count; row++) {
    if (repeats_buffer(rows, row)) continue;
    const Buffer *buffer = buffer_of(table, row);
    reprint_indices_for(table, buffer->length);
    if (row == rows)
      print_labels(table, arena_printf(arena, "%d", number), phase_of(table, step),
                   arena_printf(arena, "%" PRId64, step->so_far.work),
                   arena_printf(arena, "%" PRId64, step->so_far.span), buffer->name);
    else
      print_labels(table, "", "", "", "", buffer->name);
    print_cells(table, row);
  }
  if (!table->options.captions) return;
  int indent = terminal_print(STYLE_PLAIN, "%*s", (int)strlen(STEP_HEADING) + GAP, "");
  terminal_print_wrapped(step->caption, indent);
  if (number + 1 < table->analysis->steps.count) terminal_print(STYLE_PLAIN, "\n");
}

static void print_key(const Table *table) {
  Text key = {.arena = table->arena};
  text_append(&key, "Work and span are totals so far.");
  if (terminal_has_styles()) text_append(&key, " Bold cells were written in that step.");
  if (table->has_unwritten) text_append(&key, " A · has not been written.");
  if (table->has_garbage)
    text_append(&key, " A ? is garbage, made from a value that was never set.");
  if (table->has_blocks) text_append(&key, " A | divides blocks.");
  if (table->left_out) text_append(&key, " --full shows what … leaves out.");
  terminal_print(STYLE_PLAIN, "\n");
  terminal_print_wrapped(text_string(&key), 0);
}

void step_table_print(Arena *arena, const Analysis *analysis, StepTableOptions options) {
  if (!analysis->rows.count) return;
  Table table = {.arena = arena, .analysis = analysis, .options = options};
  measure(&table);
  print_labels(&table, STEP_HEADING, "phase", "work", "span", "array");
  bool all_fit = table.longest_buffer <= table.most_cells;
  print_indices(&table,
                all_fit ? table.longest_buffer : buffer_of(&table, analysis->rows.items)->length);

  int count = analysis->steps.count;
  for (int step = 0; step < count && !ferror(stdout); step++) {
    if (shows_step(&table, step)) {
      print_step(&table, step);
    } else if (step == STEPS_AT_EACH_END) {
      terminal_print(STYLE_FAINT, "   …  %s steps\n",
                     text_grouped(arena, count - 2 * STEPS_AT_EACH_END));
      table.left_out = true;
    }
  }
  print_key(&table);
  terminal_print(STYLE_PLAIN, "\n");
}

void step_table_print_memory(Arena *arena, const Analysis *analysis) {
  if (!analysis->rows.count) return;
  Table table = {.arena = arena, .analysis = analysis};
  measure(&table);
  terminal_print(STYLE_PLAIN, "%s  %-*s  bank ways  sectors a request  divergent warps\n",
                 STEP_HEADING, table.phase_width, "phase");
  for (int i = 0; i < analysis->steps.count && !ferror(stdout); i++) {
    const MemoryCounters *memory = &analysis->steps.items[i].memory;
    terminal_print(STYLE_PLAIN, "%*d  ", (int)strlen(STEP_HEADING), i);
    terminal_print_padded(STYLE_PLAIN, phase_of(&table, &analysis->steps.items[i]),
                          table.phase_width);
    terminal_print(
        STYLE_PLAIN, "%11s%19s%17s\n",
        memory->bank_ways ? arena_printf(arena, "%d", memory->bank_ways) : "-",
        memory->sectors ? arena_printf(arena, "%.1f", memory_sectors_a_request(memory)) : "-",
        arena_printf(arena, "%" PRId64 " of %" PRId64, memory->divergent_warps, memory->warps));
  }
  terminal_print(STYLE_PLAIN, "\n");
}
