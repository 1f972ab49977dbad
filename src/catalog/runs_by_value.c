// The designs that have a column or a thread for every value in the input's range, and so must
// refuse a range that is too wide.
#include "base/integers.h"
#include "base/text.h"
#include "catalog/families.h"
#include "catalog/runs_problem.h"

// The sizes of arrays in the kernels.
enum { SHARED_TABLE_CELLS = 4096, MOST_BLOCK_VALUES = 2048, MOST_ITEMS = 8 };
enum { CARRIED_LISTS = 3 };
enum { USUAL_PIECE_ROWS = 16, LEAST_USUAL_MEMORY = 32 << 10, MOST_USUAL_MEMORY = 32 << 20 };
enum { SMALLEST_BLOCK = 4, USUAL_BLOCK = 256, FEW_BLOCKS = 4 };

typedef struct {
  const char *what;
  int64_t drawn, counted_on_cpu, counted_on_gpu;
} SizeLimit;

static const SizeLimit VALUES = {"values in its range", 1 << 12, 1 << 22, 1 << 25};
static const SizeLimit TABLE = {"cells in its table (rows × range)", 1 << 15, 1 << 24, 1 << 26};
static const SizeLimit VISITS = {"visits of a thread to a row", 1 << 15, 1 << 26, 1 << 30};
static const SizeLimit BITS = {"bits in its summary (rows × blocks)", 1 << 13, 1 << 22, 1 << 26};
static const SizeLimit TURNS = {"turns of one thread (rows × items)", 1 << 13, 1 << 18, 1 << 18};
static const SizeLimit PIECES = {"pieces at this --budget", 1 << 9, 1 << 14, 1 << 14};

static int64_t smaller(int64_t a, int64_t b) {
  return a < b ? a : b;
}

static int64_t larger(int64_t a, int64_t b) {
  return a > b ? a : b;
}

static bool fits(const Plan *plan, SizeLimit limit, int64_t needed, Error *error) {
  Arena *arena = plan->arena;
  int64_t counted =
      plan->trace->backend == BACKEND_CUDA ? limit.counted_on_gpu : limit.counted_on_cpu;
  int64_t most = plan->options.counts_only ? counted : limit.drawn;
  if (needed <= most) return true;
  ValueRange range = runs_value_range(plan);
  return error_set(
      error, ERROR_INPUT,
      "%s takes at most %s %s, and %s row%s of values from %d to %d need%s %s; %sruns-sort takes "
      "any range",
      plan->algorithm->name, text_grouped(arena, most), limit.what,
      text_grouped(arena, plan->input.rows), text_plural(plan->input.rows), range.low,
      (int)(range.low + range.count - 1), plan->input.rows == 1 ? "s" : "",
      text_grouped(arena, needed), needed <= counted ? "--counts-only takes more, and " : "");
}

static int64_t table_cells(const Plan *plan) {
  return plan->input.rows * runs_value_range(plan).count;
}

static bool prepare_range(Plan *plan, Error *error) {
  return prepare_runs(plan, error) && fits(plan, VALUES, runs_value_range(plan).count, error);
}

static bool prepare_runs_table(Plan *plan, Error *error) {
  return prepare_range(plan, error) && fits(plan, TABLE, table_cells(plan), error);
}

static int cleared_table(Plan *plan, int rows, int columns, const Value *cleared) {
  return recording_buffer(plan->recording,
                          (Buffer){.name = "has",
                                   .length = rows * columns,
                                   .rows = rows,
                                   .row_starts = plan_row_starts(plan->arena, rows, columns),
                                   .initial = cleared});
}

// A kernel names a shared array, but only the host knows its rows.
static void shape_shared_table(Plan *plan, int rows, int columns) {
  for (int i = 0; i < plan->trace->buffers.count; i++) {
    Buffer *buffer = &plan->trace->buffers.items[i];
    if (buffer->space != SPACE_SHARED) continue;
    buffer->rows = rows;
    buffer->row_starts = plan_row_starts(plan->arena, rows, columns);
  }
}

static void plan_runs_table(Plan *plan) {
  if (runs_finish_if_empty(plan)) return;
  DeviceRows input = runs_upload(plan, "in", 0, plan->input.rows);
  RunList list = runs_list_by_value(plan);
  int rows = input.rows, values = list.count, threads = int_max(rows * input.width, values);
  bool by_row = plan->options.order == ORDER_ROW_MAJOR;
  int row_step = by_row ? values : 1, column_step = by_row ? 1 : rows;
  int lines = by_row ? rows : values, line_length = by_row ? values : rows;

  if (rows * values <= SHARED_TABLE_CELLS && plan_block(plan, threads) == threads) {
    LAUNCH(plan, "table_in_block", 1, threads, input.in, input.starts, list.length, list.last, rows,
           input.width, list.low, values, row_step, column_step);
    shape_shared_table(plan, lines, line_length);
  } else {
    int has = cleared_table(plan, lines, line_length,
                            values_filled(plan->arena, rows * values, value_i32(0)));
    LAUNCH_EACH(plan, "table_scatter", rows * input.width, input.in, input.starts, has, rows,
                input.width, list.low, row_step, column_step);
    LAUNCH_EACH(plan, "table_count", values, has, list.length, list.last, rows, values, row_step,
                column_step);
    recording_release(plan->recording, has);
  }
  runs_release_rows(plan, input);
  runs_finish(plan, list);
}

// All that is on the device while a piece is: its rows, their starts, its table and the lists.
static int64_t piece_bytes(const Plan *plan, int values, int first_row, int rows) {
  const int *starts = plan->input.row_starts + first_row;
  return PLAIN_CELL_BYTES *
         (starts[rows] - starts[0] + rows + 1 + (int64_t)values * (rows + CARRIED_LISTS));
}

static int rows_that_fit(const Plan *plan, int values, int first_row, int64_t memory) {
  int rows = 1;
  while (first_row + rows < plan->input.rows &&
         piece_bytes(plan, values, first_row, rows + 1) <= memory)
    rows++;
  return rows;
}

static int64_t least_memory(const Plan *plan, int values) {
  int64_t least = 0;
  for (int row = 0; row < plan->input.rows; row++)
    least = larger(least, piece_bytes(plan, values, row, 1));
  return least;
}

// Pieces are the lesson, so by default even a small table gets two.
static int64_t memory_for(const Plan *plan, int values) {
  if (plan->options.budget) return plan->options.budget;
  int half = int_divide_up(plan->input.rows, 2);
  int64_t usual = piece_bytes(plan, values, 0, int_min(half, USUAL_PIECE_ROWS));
  usual = smaller(larger(usual, LEAST_USUAL_MEMORY), MOST_USUAL_MEMORY);
  return larger(smaller(usual, piece_bytes(plan, values, 0, half)), least_memory(plan, values));
}

static bool prepare_runs_chunked(Plan *plan, Error *error) {
  if (!prepare_range(plan, error) || !fits(plan, VISITS, table_cells(plan), error)) return false;
  if (plan->n == 0) return true;
  int values = (int)runs_value_range(plan).count, pieces = 0, tallest = 0;
  int64_t memory = memory_for(plan, values), least = least_memory(plan, values);
  if (memory < least)
    return error_set(error, ERROR_INPUT,
                     "runs-chunked needs --budget %lld or more to hold one row of this range, not "
                     "%lld; runs-sort takes any range",
                     (long long)least, (long long)memory);
  for (int row = 0, rows; row < plan->input.rows; row += rows, pieces++) {
    rows = rows_that_fit(plan, values, row, memory);
    tallest = int_max(tallest, rows);
  }
  return fits(plan, PIECES, pieces, error) && fits(plan, TABLE, (int64_t)tallest * values, error);
}

static void plan_runs_chunked(Plan *plan) {
  if (runs_finish_if_empty(plan)) return;
  RunList list = runs_list_by_value(plan);
  int values = list.count, carry = plan_scratch(plan, "carry", values);
  int64_t memory = memory_for(plan, values);
  const Value *cleared = values_filled(
      plan->arena, (int)smaller(table_cells(plan), memory / PLAIN_CELL_BYTES), value_i32(0));

  for (int done = 0, piece = 0, rows; done < plan->input.rows; done += rows, piece++) {
    rows = rows_that_fit(plan, values, done, memory);
    if (piece == 0)
      recording_expect_launches(plan->recording, 2 * int_divide_up(plan->input.rows, rows) + 1);
    DeviceRows input = runs_upload(plan, arena_printf(plan->arena, "piece%d", piece), done, rows);
    int has = cleared_table(plan, rows, values, cleared);
    LAUNCH_EACH(plan, "table_scatter", rows * input.width, input.in, input.starts, has, rows,
                input.width, list.low, values, 1);
    LAUNCH_EACH(plan, "count_piece", values, has, carry, list.length, list.last, rows, values,
                done);
    recording_release(plan->recording, has);
    runs_release_rows(plan, input);
  }
  recording_release(plan->recording, carry);
  runs_finish(plan, list);
}

static int items_of(const Plan *plan) {
  return int_max(plan->options.items, 1);
}

// Blocks are the lesson, so by default even a small range gets a few.
static int threads_for_values(const Plan *plan) {
  int needed = int_divide_up((int)runs_value_range(plan).count, items_of(plan));
  int usual = int_clamp(int_power_of_two_up(needed) / FEW_BLOCKS, SMALLEST_BLOCK, USUAL_BLOCK);
  return int_min(plan->options.block ? plan->options.block : usual, needed);
}

static bool prepare_runs_per_value(Plan *plan, Error *error) {
  int items = items_of(plan);
  if (items > MOST_ITEMS)
    return error_set(error, ERROR_INPUT, "--items is at most %d for runs-per-value, not %d",
                     MOST_ITEMS, items);
  if (plan->options.block * items > MOST_BLOCK_VALUES)
    return error_set(error, ERROR_INPUT,
                     "a block of runs-per-value holds at most %d values, and --block %d with "
                     "--items %d makes %d",
                     MOST_BLOCK_VALUES, plan->options.block, items, plan->options.block * items);
  return prepare_range(plan, error) && fits(plan, VISITS, table_cells(plan), error) &&
         fits(plan, TURNS, (int64_t)plan->input.rows * items, error);
}

static void plan_runs_per_value(Plan *plan) {
  if (runs_finish_if_empty(plan)) return;
  DeviceRows input = runs_upload(plan, "in", 0, plan->input.rows);
  RunList list = runs_list_by_value(plan);
  int threads = threads_for_values(plan), items = items_of(plan);
  LAUNCH(plan, "per_value", int_divide_up(list.count, threads * items), threads, input.in,
         input.starts, list.length, list.last, input.rows, list.low, list.count, items);
  runs_release_rows(plan, input);
  runs_finish(plan, list);
}

static bool prepare_runs_summary(Plan *plan, Error *error) {
  if (!prepare_range(plan, error)) return false;
  int threads = threads_for_values(plan);
  int64_t bits =
      (int64_t)plan->input.rows * int_divide_up((int)runs_value_range(plan).count, threads);
  // Each number sets one bit at most.
  int64_t visits = smaller(bits, plan->n) * threads;
  return fits(plan, BITS, bits, error) && fits(plan, VISITS, visits, error) &&
         fits(plan, TURNS, plan->input.rows, error);
}

static void plan_runs_summary(Plan *plan) {
  if (runs_finish_if_empty(plan)) return;
  DeviceRows input = runs_upload(plan, "in", 0, plan->input.rows);
  RunList list = runs_list_by_value(plan);
  int threads = threads_for_values(plan), blocks = int_divide_up(list.count, threads);
  int words = blocks * int_divide_up(input.rows, WARP_LANES);
  int summary = plan_scratch(plan, "summary", words);
  LAUNCH(plan, "summarize", words, int_min(input.rows, WARP_LANES), input.in, input.starts, summary,
         input.rows, list.low, list.count, threads);
  LAUNCH(plan, "visit_rows", blocks, threads, input.in, input.starts, summary, list.length,
         list.last, input.rows, list.low, list.count);
  recording_release(plan->recording, summary);
  runs_release_rows(plan, input);
  runs_finish(plan, list);
}

// clang-format off
const Algorithm RUNS_BY_VALUE[] = {
    {"runs-table", "Runs by table", RUNS(TAKES_BLOCK | TAKES_ORDER),
     .summary = "Scatters into a table of rows by values, then counts down each column",
     .aliases = "runs longest-run", .prepare = prepare_runs_table, .launch = plan_runs_table},
    {"runs-chunked", "Runs in pieces", RUNS(TAKES_BUDGET),
     .summary = "The table in pieces that fit a given memory, carrying runs across",
     .prepare = prepare_runs_chunked, .launch = plan_runs_chunked},
    {"runs-per-value", "Runs by value", RUNS(TAKES_BLOCK | TAKES_ITEMS),
     .summary = "A thread for each value goes down the rows, with no table",
     .prepare = prepare_runs_per_value, .launch = plan_runs_per_value},
    {"runs-summary", "Runs by summary", RUNS(TAKES_BLOCK),
     .summary = "Notes as bits which rows matter to each block, and skips the rest",
     .prepare = prepare_runs_summary, .launch = plan_runs_summary},
    {0}};
// clang-format on
