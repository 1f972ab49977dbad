// What a trial starts from: its numbers, its buffers and the shape of its launch.
#include <math.h>
#include <stdlib.h>

#include "base/integers.h"
#include "base/random.h"
#include "base/text.h"
#include "catalog/catalog.h"
#include "catalog/schedules.h"
#include "check/trial.h"

enum { SMALL_FACTORS = 12, SPARE_CELLS = 64, SHARED_BYTES = 48 << 10, MOST_OWN_CELLS = 1 << 16 };
enum { LEAST_LAPS = 32768, LAPS_A_NUMBER = 64 };

int reading_tile(const KernelReading *reading) {
  return reading->options.run.block * int_max(reading->options.run.items, 1);
}

bool reading_is_flat(const KernelReading *reading) {
  return !reading->options.block_y && !reading->options.grid_y && !reading->target->uses_y;
}

Extent reading_extent(const KernelReading *reading, int rows, int cols, int inner) {
  const Binding *binding = &reading->binding;
  if (binding->is_table && !binding_has(binding, ARGUMENT_ROWS) &&
      !binding_has(binding, ARGUMENT_COLS) && binding->is_told_size)
    return (Extent){cols, cols, cols, cols};
  return (Extent){rows * cols, rows, cols, inner};
}

// Threads and blocks along one axis that must cover `count` numbers.
static void cover(int count, int block, int grid, uint32_t *threads, uint32_t *blocks) {
  if (!block) block = int_min(int_divide_up(count, int_max(grid, 1)), MAX_BLOCK_THREADS);
  *threads = (uint32_t)block;
  *blocks = (uint32_t)(grid ? grid : int_divide_up(count, block));
}

static void shape_launch(const Trial *trial, WorkerCall *call) {
  const CheckOptions *options = &trial->reading->options;
  const Kernel *kernel = trial->reading->target->kernel;
  Extent extent = trial->extent;
  int items = int_max(options->run.items, 1);
  int across = options->rows_along_x ? extent.rows : extent.cols, count = extent.rows * extent.cols;
  bool flat = reading_is_flat(trial->reading);
  cover(int_divide_up(flat ? count : across, items), options->run.block, options->grid,
        &call->block.x, &call->grid.x);
  if (!flat)
    cover(count / across, options->block_y ? options->block_y : options->run.block > 0,
          options->grid_y, &call->block.y, &call->grid.y);
  // Nothing says how large an extern shared array should be, so it is ample.
  int64_t ample = (int64_t)sizeof(double) * (4 * dim3_count(call->block) * items + SPARE_CELLS);
  if (kernel->uses_dynamic_shared)
    call->shared_bytes =
        (int64_t)fmin((double)ample, (double)(SHARED_BYTES - kernel->shared_bytes));
}

// "⌈n/64⌉" and "64" for blocks of 64.
static void spell_axis(Arena *arena, const char *size, int block, int grid, int items,
                       const char **blocks, const char **threads) {
  int share = int_max(items, 1) * (block ? block : int_max(grid, 1));
  const char *divided = share > 1 ? arena_printf(arena, "⌈%s/%d⌉", size, share) : size;
  *blocks = grid ? arena_printf(arena, "%d", grid) : block ? divided : "1";
  *threads = block ? arena_printf(arena, "%d", block) : divided;
}

const char *reading_call(Arena *arena, const KernelReading *reading) {
  const CheckOptions *options = &reading->options;
  Extent extent = reading_extent(reading, 2, 3, 1);
  bool is_square = extent.rows == extent.cols, flat = reading_is_flat(reading);
  const char *sides[] = {is_square ? "n" : "cols", is_square ? "n" : "rows"};
  const char *whole = !reading->binding.is_table ? "n" : is_square ? "n×n" : "rows×cols";
  const char *blocks[2], *threads[2], *launch = "";
  spell_axis(arena, flat ? whole : sides[options->rows_along_x], options->run.block, options->grid,
             options->run.items, &blocks[0], &threads[0]);
  spell_axis(arena, sides[!options->rows_along_x],
             options->block_y ? options->block_y : options->run.block > 0, options->grid_y, 1,
             &blocks[1], &threads[1]);
  if (reading->target->is_kernel)
    launch = flat ? arena_printf(arena, "<<<%s, %s>>>", blocks[0], threads[0])
                  : arena_printf(arena, "<<<dim3(%s, %s), dim3(%s, %s)>>>", blocks[0], blocks[1],
                                 threads[0], threads[1]);
  return arena_printf(arena, "%s%s(%s)", reading->target->callee, launch,
                      binding_spelling(arena, &reading->binding, ", "));
}

Value trial_identity(Op op, ValueType type) {
  return value_of_number(type, op == OP_MAX ? -INFINITY : op == OP_MIN ? INFINITY : op == OP_MUL);
}

// Floats get quarters, which are exact and show up a variable that is an int.
static double pick_number(Random *random, const Trial *trial, int index) {
  const Binding *binding = &trial->reading->binding;
  Op op = trial->reading->options.run.op;
  int digit = 1 + random_below(random, 9);
  // With no answer to compare, numbers may be used as indices.
  if (trial->reading->options.kind == CHECK_NONE)
    return random_below(random, int_min(trial->n, 10));
  if (op == OP_MUL) digit = index < SMALL_FACTORS || index == trial->n - 1 ? 2 + digit % 2 : 1;
  if (op == OP_MIN || op == OP_MAX) digit++;
  if (trial->pattern == PATTERN_EXTREME_LAST && index == trial->n - 1 && op != OP_MUL)
    return op == OP_MIN ? 1 : 11;
  if (trial->pattern != PATTERN_NEGATIVE) return digit;
  bool has_fractions = value_type_is_float(binding->arguments[binding->input].type) &&
                       value_type_is_float(binding->arguments[binding->result].type) &&
                       op != OP_MUL;
  return has_fractions ? -digit - random_below(random, 4) / 4.0 : -digit;
}

// Numbers that were given are used as far as they go.
static Value *make_input(const Trial *trial, const WorkerArgument *argument, Numbers given) {
  const RunOptions *run = &trial->reading->options.run;
  bool is_second = argument->role == ROLE_WITH;
  Random random = {(run->has_seed ? run->seed : 1) + is_second};
  Value *values = ARENA_ARRAY(trial->reading->target->arena, Value, argument->length);
  for (int i = 0; i < argument->length; i++)
    values[i] = value_of_number(argument->number.type,
                                i < given.count ? value_number(given.values[i])
                                : is_second     ? random_below(&random, int_divide_up(trial->n, 2))
                                                : pick_number(&random, trial, i));
  return values;
}

// Long enough for the numbers given to be used as indices.
static int indexed_length(const Trial *trial, int length) {
  const CheckTarget *target = trial->reading->target;
  if (trial->reading->options.run.bins) return trial->reading->options.run.bins;
  const Numbers *indices =
      binding_has(&trial->reading->binding, ARGUMENT_WITH) ? &target->with : &target->input;
  for (int i = 0; i < indices->count; i++) {
    double index = value_number(indices->values[i]);
    if (index >= length && index < MAX_TRACED_N) length = (int)index + 1;
  }
  return length;
}

static void add_buffer(Trial *trial, int position) {
  const KernelReading *reading = trial->reading;
  const CheckTarget *target = reading->target;
  const Argument *bound = &reading->binding.arguments[position];
  WorkerArgument *argument = &trial->job.call.arguments[position];
  Value **values = &trial->job.before[position], fill = value_of_number(bound->type, 0);
  int blocks = (int)dim3_count(trial->job.call.grid);
  int length = argument->length = binding_length(&reading->binding, position, trial->extent);
  bool is_unjudged = reading->options.kind == CHECK_NONE && position != reading->binding.input;
  if (target->own_lengths && !bound->size.factor &&
      (is_unjudged || bound->role == ARGUMENT_SCRATCH))
    length = argument->length =
        int_max(length, int_min(target->own_lengths[position], MOST_OWN_CELLS));
  argument->is_buffer = true;
  if (bound->role == ARGUMENT_SCRATCH) {
    length = 2 * length + blocks + SPARE_CELLS;
  } else if (bound->role != ARGUMENT_OUT) {
    argument->role = bound->role == ARGUMENT_WITH ? ROLE_WITH : ROLE_INPUT;
    if (bound->role == ARGUMENT_WITH && target->with.count) argument->length = target->with.count;
    *values =
        make_input(trial, argument, bound->role == ARGUMENT_WITH ? target->with : target->input);
    return;
  } else if (reading->options.kind == CHECK_REDUCE) {
    length = blocks;
    fill = trial_identity(reading->options.run.op, bound->type);
  } else if (reading->options.kind == CHECK_NONE) {
    length = indexed_length(trial, length);
    if (reading->has_output_a_thread)
      length = int_max(length, blocks * (int)dim3_count(trial->job.call.block));
  } else {
    fill = (Value){0};
  }
  if (bound->role == ARGUMENT_OUT) argument->role = ROLE_OUTPUT;
  if (!bound->size.factor) argument->length = length;
  *values = values_filled(target->arena, argument->length, fill);
}

static double number_for(const Trial *trial, const Argument *bound) {
  if (bound->role >= ARGUMENT_N && bound->role <= ARGUMENT_INNER)
    return extent_size(trial->extent, bound->role);
  if (bound->role == ARGUMENT_BLOCK) return trial->job.call.block.x;
  if (bound->role == ARGUMENT_GRID) return trial->job.call.grid.x;
  return bound->role == ARGUMENT_NUMBER ? strtod(bound->spelling, NULL) : 0;
}

Trial *trial_new(const KernelReading *reading, Extent extent, TrialInput pattern) {
  const Binding *binding = &reading->binding;
  Trial *trial = ARENA_NEW(reading->target->arena, Trial);
  *trial = (Trial){.reading = reading,
                   .extent = extent,
                   .n = binding_length(binding, binding->input, extent),
                   .pattern = pattern};
  RunDescription run = {0};
  schedules_describe(&reading->options.run, &run);
  WorkerCall *call = &trial->job.call;
  *call = (WorkerCall){.grid = {1, 1, 1},
                       .block = {1, 1, 1},
                       .most_laps = LEAST_LAPS + LAPS_A_NUMBER * (int64_t)trial->n,
                       .most_events = -1,
                       .dropped_line = reading->target->dropped_line,
                       .schedule = run.schedule,
                       .schedule_seed = run.schedule_seed,
                       .host_arrays = reading->options.host_arrays,
                       .returns_result = binding->returns_result,
                       .argument_count = binding->argument_count};
  if (reading->target->is_kernel) shape_launch(trial, call);
  for (int i = 0; i < binding->argument_count; i++) {
    const Argument *bound = &binding->arguments[i];
    snprintf(call->arguments[i].name, sizeof call->arguments[i].name, "%s", bound->name);
    call->arguments[i].number = value_of_number(bound->type, number_for(trial, bound));
    if (bound->role < ARGUMENT_N) add_buffer(trial, i);
  }
  return trial;
}
