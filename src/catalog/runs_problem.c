#include "catalog/runs_problem.h"

#include <math.h>

#include "base/integers.h"
#include "base/text.h"
#include "catalog/families.h"

enum { ANSWER_LENGTH, ANSWER_VALUE, ANSWER_FIRST_ROW, ANSWER_CELLS };

static bool row_is_valid(const Numbers *table, int row, Error *error) {
  const Value *values = table->values + table->row_starts[row];
  for (int i = 0; i < table->row_starts[row + 1] - table->row_starts[row]; i++) {
    double number = value_number(values[i]);
    if (number != floor(number))
      return error_set(error, ERROR_INPUT, "row %d: %s at position %d is not a whole number", row,
                       value_text(values[i]).text, i);
    if (i > 0 && number < value_number(values[i - 1]))
      return error_set(error, ERROR_INPUT,
                       "row %d is not sorted: %s at position %d comes after %s (both count from 0)",
                       row, value_text(values[i]).text, i, value_text(values[i - 1]).text);
  }
  return true;
}

bool prepare_runs(Plan *plan, Error *error) {
  const char *name = plan->algorithm->name;
  int most_rows = catalog_limit(plan->algorithm, plan->options.counts_only, plan->trace->backend);
  if (plan->input.rows > most_rows)
    return error_set(error, ERROR_INPUT, "%s takes at most %d rows, not %d%s", name, most_rows,
                     plan->input.rows, plan->options.counts_only ? "" : "; try --counts-only");
  for (int row = 0; row < plan->input.rows; row++)
    if (!row_is_valid(&plan->input, row, error)) return false;
  if (plan->type != VALUE_I32)
    return error_set(error, ERROR_INPUT, "%s takes 32-bit integers, not f32", name);
  return prepare_tree(plan, error);
}

// Walks each row beside the one above it, and lengthens the runs that the two share.
Numbers reference_runs(const Plan *plan) {
  const Value *values = plan->input.values;
  const int *starts = plan->input.row_starts;
  Value *best = ARENA_ARRAY(plan->arena, Value, ANSWER_CELLS);
  best[ANSWER_LENGTH] = value_i32(0);
  Arena *scratch = arena_new();
  int *lengths = ARENA_ARRAY(scratch, int, plan->n);
  for (int row = 0; row < plan->input.rows; row++) {
    int above = starts[int_max(row - 1, 0)];
    for (int i = starts[row]; i < starts[row + 1]; i++) {
      while (above < starts[row] && values[above].i < values[i].i) above++;
      bool continues = above < starts[row] && values[above].i == values[i].i;
      int length = lengths[i] = continues ? lengths[above] + 1 : 1;
      bool wins_tie = length == best[ANSWER_LENGTH].i && values[i].i < best[ANSWER_VALUE].i;
      if (length <= best[ANSWER_LENGTH].i && !wins_tie) continue;
      best[ANSWER_LENGTH] = value_i32(length);
      best[ANSWER_VALUE] = values[i];
      best[ANSWER_FIRST_ROW] = value_i32(row - length + 1);
    }
  }
  arena_free(scratch);
  return (Numbers){.values = best, .count = plan->n ? ANSWER_CELLS : 1};
}

ValueRange runs_value_range(const Plan *plan) {
  const Numbers *table = &plan->input;
  int low = plan->n ? table->values[0].i : 0, high = low;
  for (int row = 0; row < table->rows; row++) {
    if (table->row_starts[row] == table->row_starts[row + 1]) continue;
    low = int_min(low, table->values[table->row_starts[row]].i);
    high = int_max(high, table->values[table->row_starts[row + 1] - 1].i);
  }
  // Where it wastes little, a column's index is its value, which makes the figure easier to read.
  if (low > 0 && low <= high / 4) low = 0;
  return (ValueRange){low, (int64_t)high - low + 1};
}

DeviceRows runs_upload(Plan *plan, const char *name, int first_row, int rows) {
  const int *all_starts = plan->input.row_starts + first_row;
  int *starts = ARENA_ARRAY(plan->arena, int, rows + 1), widest = 1;
  Value *start_values = ARENA_ARRAY(plan->arena, Value, rows + 1);
  for (int row = 0; row <= rows; row++) {
    starts[row] = all_starts[row] - all_starts[0];
    start_values[row] = value_i32(starts[row]);
    if (row > 0) widest = int_max(widest, starts[row] - starts[row - 1]);
  }
  // One long row among many short ones does not get the short ones as many threads.
  int average = starts[rows] / int_max(rows, 1);
  DeviceRows device = {.rows = rows, .width = int_min(widest, 2 * average + 2)};
  device.in =
      recording_buffer(plan->recording, (Buffer){.name = name,
                                                 .role = ROLE_INPUT,
                                                 .length = starts[rows],
                                                 .rows = rows,
                                                 .row_starts = starts,
                                                 .initial = plan->input.values + all_starts[0]});
  device.starts = recording_buffer(
      plan->recording,
      (Buffer){.name = "starts", .role = ROLE_HIDDEN, .length = rows + 1, .initial = start_values});
  return device;
}

void runs_release_rows(Plan *plan, DeviceRows rows) {
  recording_release(plan->recording, rows.in);
  recording_release(plan->recording, rows.starts);
}

RunList runs_list_by_value(Plan *plan) {
  ValueRange range = runs_value_range(plan);
  RunList list = {.value = NO_BUFFER, .count = (int)range.count, .low = range.low};
  list.length = plan_scratch(plan, "length", list.count);
  list.last = plan_scratch(plan, "last", list.count);
  return list;
}

static void release_list(Plan *plan, RunList list) {
  recording_release(plan->recording, list.length);
  recording_release(plan->recording, list.value);
  recording_release(plan->recording, list.last);
}

// The input may have gone to the device in several buffers, one after another.
static void mark_input(Plan *plan, int value, int first_row, int rows) {
  Trace *trace = plan->trace;
  int row = 0;
  for (int id = 0; id < trace->buffers.count; id++) {
    const Buffer *buffer = &trace->buffers.items[id];
    for (int own = 0; buffer->role == ROLE_INPUT && own < buffer->rows; own++, row++) {
      if (row < first_row || row - first_row >= rows) continue;
      for (int i = buffer->row_starts[own]; i < buffer->row_starts[own + 1]; i++)
        if (buffer->initial[i].i == value) ARRAY_PUSH(plan->arena, trace->marked, (Cell){id, i});
    }
  }
}

// From the device's output, right or wrong.
static void conclude(Plan *plan) {
  const Value *answer = plan->output.values;
  for (int i = 0; i < ANSWER_CELLS; i++)
    if (answer[i].type != VALUE_I32) return;
  int length = answer[ANSWER_LENGTH].i, value = answer[ANSWER_VALUE].i;
  int first = answer[ANSWER_FIRST_ROW].i;
  const char *rows = length == 1
                         ? arena_printf(plan->arena, "row %d", first)
                         : arena_printf(plan->arena, "rows %d to %d", first, first + length - 1);
  plan->trace->conclusion = arena_printf(
      plan->arena, "The longest run has length %d: the value %d, in %s.", length, value, rows);
  if (!plan->trace->counts_only) mark_input(plan, value, first, length);
}

void runs_finish(Plan *plan, RunList list) {
  recording_set_part(plan->recording, "longest", 0);
  int threads = plan_block(plan, int_divide_up(list.count, 2));
  while (list.count > 2 * threads) {
    RunList tiles = {.count = int_divide_up(list.count, 2 * threads)};
    tiles.length = plan_scratch(plan, "tile_length", tiles.count);
    tiles.value = plan_scratch(plan, "tile_value", tiles.count);
    tiles.last = plan_scratch(plan, "tile_last", tiles.count);
    LAUNCH(plan, "longest_of_tiles", tiles.count, threads, list.length, list.value, list.last,
           tiles.length, tiles.value, tiles.last, list.count, list.low);
    release_list(plan, list);
    list = tiles;
    threads = plan_block(plan, int_divide_up(list.count, 2));
  }
  int out = plan_output(plan, ANSWER_CELLS);
  LAUNCH(plan, "longest_of_all", 1, threads, list.length, list.value, list.last, out, list.count,
         list.low);
  release_list(plan, list);
  plan_finish(plan, out, ANSWER_CELLS);
  conclude(plan);
}

bool runs_finish_if_empty(Plan *plan) {
  if (plan->n > 0) return false;
  int out = plan_output(plan, 1);
  LAUNCH(plan, "no_run", 1, 1, out);
  plan_finish(plan, out, 1);
  plan->trace->conclusion = "The table holds no value, so there is no run.";
  return true;
}
