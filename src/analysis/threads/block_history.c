#include "analysis/threads/block_history.h"

#include <math.h>
#include <stdlib.h>

#include "analysis/threads/moments.h"
#include "base/file.h"
#include "base/integers.h"
#include "trace/source.h"

enum { FRACTION_COLUMNS = 6, MOST_COLUMNS = 11 };

typedef struct {
  int64_t offset;
  int cell;
} PlacedCell;

static int by_offset(const void *first, const void *second) {
  int64_t a = ((const PlacedCell *)first)->offset, b = ((const PlacedCell *)second)->offset;
  return (a > b) - (a < b);
}

static Grouping cells_by_address(Arena *arena, Arena *scratch, const ThreadLog *log) {
  int count = log->cells.count, *keys = ARENA_ARRAY(scratch, int, count + 1);
  for (int i = 0; i < count; i++) keys[i] = log->cells.items[i].array;
  Grouping cells = grouping_of(arena, keys, 0, count, log->arrays.count);
  PlacedCell *placed = ARENA_ARRAY(scratch, PlacedCell, count + 1);
  for (int i = 0; i < count; i++)
    placed[i] = (PlacedCell){log->cells.items[cells.members[i]].offset, cells.members[i]};
  for (int array = 0; array < log->arrays.count; array++)
    qsort(placed + cells.starts[array], (size_t)(cells.starts[array + 1] - cells.starts[array]),
          sizeof *placed, by_offset);
  for (int i = 0; i < count; i++) cells.members[i] = placed[i].cell;
  return cells;
}

static int columns_of(Value value) {
  double number = value_number(value), size = fabs(number);
  if (!value.type || isinf(number)) return 2;
  if (number != floor(number)) return FRACTION_COLUMNS + (number < 0);
  int columns = 1 + (number < 0);
  for (double limit = 10; size >= limit && columns < MOST_COLUMNS; limit *= 10) columns++;
  return value_type_is_float(value.type) ? int_min(columns, FRACTION_COLUMNS + 1) : columns;
}

static void widen(ValueRange *range, int columns) {
  range->columns = int_max(range->columns, int_min(columns, MOST_COLUMNS));
}

static void measure_variables(Arena *scratch, BlockHistory *history) {
  const ThreadLog *log = history->log;
  uint64_t *firsts = ARENA_ARRAY(scratch, uint64_t, log->variables.count + 1);
  for (int i = 0; i < log->changes.count; i++) {
    const ThreadChange *change = &log->changes.items[i];
    if (change->state != VARIABLE_SET) continue;
    ValueRange *range = &history->variable_ranges[change->variable];
    ValueType type = log->variables.items[change->variable].type;
    if (!range->columns) firsts[change->variable] = change->bits;
    range->is_fixed =
        !range->columns || (range->is_fixed && firsts[change->variable] == change->bits);
    widen(range, int_max(1, type ? columns_of(value_of_bits(type, change->bits))
                                 : (int)strlen(log->pointers.items[change->bits])));
  }
}

static void measure_arrays(Arena *scratch, BlockHistory *history) {
  const ThreadLog *log = history->log;
  for (int i = 0; i < log->cells.count; i++) {
    const ThreadCell *cell = &log->cells.items[i];
    int *columns = &history->index_columns[cell->array];
    widen(&history->array_ranges[cell->array], columns_of(cell->first));
    *columns = int_max(*columns, (int)strlen(block_history_short_index(scratch, cell)));
  }
  for (int i = 0; i < log->accesses.count; i++) {
    const ThreadAccess *access = &log->accesses.items[i];
    const ThreadCell *cell = &log->cells.items[access->cell];
    if (access->is_set)
      widen(&history->array_ranges[cell->array],
            columns_of(value_of_bits(cell->type, access->bits)));
  }
}

const BlockHistory *block_history_of(Arena *arena, const Trace *trace, const ThreadLog *log) {
  Arena *scratch = arena_new();
  int stops = log->stops.count, threads = thread_log_threads(log);
  BlockHistory *history = ARENA_NEW(arena, BlockHistory);
  *history =
      (BlockHistory){.trace = trace,
                     .log = log,
                     .threads = threads,
                     .warps = int_divide_up(threads, WARP_LANES),
                     .cells = cells_by_address(arena, scratch, log),
                     .first_changes = ARENA_ARRAY(arena, int, stops + 1),
                     .variable_ranges = ARENA_ARRAY(arena, ValueRange, log->variables.count + 1),
                     .array_ranges = ARENA_ARRAY(arena, ValueRange, log->arrays.count + 1),
                     .index_columns = ARENA_ARRAY(arena, int, log->arrays.count + 1)};
  int *keys = ARENA_ARRAY(scratch, int, int_max(stops, log->accesses.count) + 1);
  for (int i = 0; i < stops; i++) {
    keys[i] = log->stops.items[i].warp;
    history->first_changes[i + 1] = history->first_changes[i] + log->stops.items[i].change_count;
  }
  history->stops = grouping_of(arena, keys, 0, stops, history->warps);
  for (int i = 0; i < log->accesses.count; i++) keys[i] = log->accesses.items[i].stop;
  history->accesses = grouping_of(arena, keys, 0, log->accesses.count, stops);
  moments_find(arena, history);
  measure_variables(scratch, history);
  measure_arrays(scratch, history);
  arena_free(scratch);
  return history;
}

const char *block_history_short_index(Arena *arena, const ThreadCell *cell) {
  Text text = {.arena = arena};
  for (const char *at = cell->index; *at; at++) {
    if (*at == '[' && at > cell->index) text_append(&text, ",");
    if (*at != '[' && *at != ']') text_append_bytes(&text, at, 1);
  }
  return text_string(&text);
}

static const ThreadLog *refuse_block(Arena *arena, const ThreadLaunch *launch, int number,
                                     Error *error) {
  Dim3 grid = launch->grid;
  const char *shape = grid.z > 1 ? arena_printf(arena, " (%u × %u × %u)", grid.x, grid.y, grid.z)
                      : grid.y > 1 ? arena_printf(arena, " (%u × %u)", grid.x, grid.y)
                                   : "";
  error_of_option(error, "in-block",
                  "there is no such block: launch %d, of %s, has %s%s, counted from 0", number,
                  launch->kernel, text_count(arena, dim3_count(grid), "block"), shape);
  return NULL;
}

const ThreadLog *block_history_find_log(Arena *arena, const Trace *trace,
                                        const ThreadChoice *choice, Error *error) {
  const ThreadRecord *record = trace->threads;
  int number = int_max(choice->launch, 1);
  if (number > record->launch_count) {
    error_of_option(error, "launch", "there is no launch %d: %s", number,
                    record->launch_count ? arena_printf(arena, "they go from 1 to %s",
                                                        text_grouped(arena, record->launch_count))
                                         : "no kernel ran");
    return NULL;
  }
  for (const ThreadLog *log = record->logs.items; log < record->logs.items + record->logs.count;
       log++)
    if (log->launch_number == number && log->block == thread_choice_block(choice, log->launch.grid))
      return log;
  const ThreadLaunch *launch =
      number <= record->launches.count ? &record->launches.items[number - 1] : NULL;
  if (launch && thread_choice_block(choice, launch->grid) < 0)
    return refuse_block(arena, launch, number, error);
  if (launch && launch->source < 0)
    error_of_option(error, "launch",
                    "launch %d is of %s, whose insides are a library's and are not shown", number,
                    launch->kernel);
  else
    error_set(error, ERROR_INPUT,
              "the variables of that block of launch %d were not kept, or it never ran", number);
  return NULL;
}

bool block_history_find_line(Arena *arena, const Trace *trace, const ThreadLog *log,
                             const ThreadChoice *choice, SourceLine *line, Error *error) {
  *line = (SourceLine){*choice->file ? trace->sources.count - 1 : log->launch.source, choice->line};
  while (*choice->file && line->source >= 0 &&
         !thread_choice_names(choice, trace->sources.items[line->source].path))
    line->source--;
  if (line->source < 0)
    return error_of_option(error, "line", "the program has no file %s", choice->file);
  const SourceFile *file = &trace->sources.items[line->source];
  int count = *file->text && !text_ends_with(file->text, "\n");
  for (const char *at = file->text; *at; at++) count += *at == '\n';
  if (line->line > count)
    return error_of_option(error, "line", "there is no line %d: %s has %d", line->line,
                           file_base_name(file->path), count);
  const char *text = source_line_text(arena, file->text, line->line);
  if (*text && !text_starts_with(text, "//")) return true;
  return error_of_option(error, "line", "line %d of %s is %s, so nothing runs it", line->line,
                         file_base_name(file->path), *text ? "a comment" : "empty");
}
