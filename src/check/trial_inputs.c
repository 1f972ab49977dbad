// The trace that a trial starts from: its numbers, its buffers and the shape of its launch.
#include <math.h>

#include "base/integers.h"
#include "catalog/reference.h"
#include "catalog/schedules.h"
#include "check/trial.h"

enum { SMALL_FACTORS = 12, MOST_DYNAMIC_CELLS = 6144, SPARE_CELLS = 64 };

int trial_tile(const CheckOptions *options) {
  return options->run.block * int_max(options->run.items, 1);
}

static Value value_as(NumberKind type, double number) {
  return type == NUMBER_FLOAT ? value_f32((float)number) : value_i32((int32_t)number);
}

// Floats get quarters, which are exact and show up a variable that is an int.
static double pick_number(Random *random, const Trial *trial, NumberKind type, Pattern pattern,
                          int index) {
  Op op = trial->options.run.op;
  int digit = 1 + random_below(random, 9);
  // With no answer to compare, numbers may be used as indices.
  if (trial->options.kind == CHECK_NONE) return random_below(random, int_min(trial->n, 10));
  if (op == OP_MUL) digit = index < SMALL_FACTORS || index == trial->n - 1 ? 2 + digit % 2 : 1;
  if (op == OP_MIN || op == OP_MAX) digit++;
  if (pattern == PATTERN_EXTREME_LAST && index == trial->n - 1 && op != OP_MUL)
    return op == OP_MIN ? 1 : 11;
  if (pattern != PATTERN_NEGATIVE) return digit;
  return type == NUMBER_FLOAT && op != OP_MUL ? -digit - random_below(random, 4) / 4.0 : -digit;
}

static Numbers converted(Arena *arena, Numbers numbers, NumberKind type) {
  Value *values = ARENA_ARRAY(arena, Value, numbers.count);
  for (int i = 0; i < numbers.count; i++)
    values[i] = value_as(type, value_number(numbers.values[i]));
  return (Numbers){.values = values, .count = numbers.count};
}

static Numbers generate(Arena *arena, const Trial *trial, NumberKind type, Pattern pattern,
                        uint64_t salt) {
  const RunOptions *run = &trial->options.run;
  Random random = {(run->has_seed ? run->seed : 1) + salt};
  Numbers numbers = numbers_new(arena, trial->n);
  for (int i = 0; i < trial->n; i++)
    numbers.values[i] = value_as(type, salt ? random_below(&random, int_divide_up(trial->n, 2))
                                            : pick_number(&random, trial, type, pattern, i));
  return numbers;
}

Value trial_identity(Op op, NumberKind type) {
  if (type == NUMBER_UNSIGNED && (op == OP_MAX || op == OP_MIN))
    return value_i32(op == OP_MAX ? 0 : -1);
  return reference_identity(op, type == NUMBER_FLOAT ? VALUE_F32 : VALUE_I32);
}

// Long enough for the numbers given to be used as indices.
static int indexed_length(const Trace *trace, const Trial *trial) {
  double length = trial->options.run.bins ? trial->options.run.bins : trial->n;
  const Numbers *indices = trace->with.count ? &trace->with : &trace->input;
  for (int i = 0; i < indices->count && !trial->options.run.bins; i++)
    if (value_number(indices->values[i]) < MAX_TRACED_N)
      length = fmax(length, value_number(indices->values[i]) + 1);
  return (int)length;
}

static Buffer output_buffer(Arena *arena, const Trace *trace, const Subject *subject,
                            const Trial *trial, NumberKind type) {
  Buffer buffer = {.role = ROLE_OUTPUT, .length = trial->n};
  if (trial->options.kind == CHECK_REDUCE) {
    if (subject->binding.function->is_kernel) buffer.length = trace->launches.items[0].blocks;
    buffer.initial = values_filled(arena, buffer.length, trial_identity(trace->run.op, type));
  } else if (trial->options.kind == CHECK_NONE) {
    buffer.length = indexed_length(trace, trial);
    buffer.initial = values_filled(arena, buffer.length, value_as(type, 0));
  }
  return buffer;
}

static void add_buffers(Arena *arena, Trace *trace, const Subject *subject, const Trial *trial) {
  const Binding *binding = &subject->binding;
  for (const Argument *argument = binding->arguments;
       argument < binding->arguments + binding->argument_count; argument++) {
    if (argument->role >= ARGUMENT_N) continue;
    Buffer buffer = {.role = ROLE_INPUT, .length = trial->n, .initial = trace->input.values};
    if (argument->role == ARGUMENT_OUT) {
      buffer = output_buffer(arena, trace, subject, trial, argument->type);
    } else if (argument->role == ARGUMENT_WITH) {
      buffer = (Buffer){.role = ROLE_WITH,
                        .length = trace->with.count,
                        .initial = converted(arena, trace->with, argument->type).values};
    } else if (argument->role == ARGUMENT_SCRATCH) {
      buffer = (Buffer){.length = 2 * trial->n + trace->launches.items[0].blocks + SPARE_CELLS};
      buffer.initial = values_filled(arena, buffer.length, value_as(argument->type, 0));
    }
    buffer.name = *argument->name ? argument->name : "unnamed";
    buffer.launch = -1;
    ARRAY_PUSH(arena, trace->buffers, buffer);
  }
}

static Launch shape_of(const Subject *subject, const Trial *trial) {
  const CheckOptions *options = &trial->options;
  Launch launch = {
      .kernel = subject->binding.function->name, .blocks = 1, .threads = 1, .first_event = 1};
  if (!subject->binding.function->is_kernel) return launch;
  int threads = int_divide_up(trial->n, int_max(options->run.items, 1));
  launch.threads = options->run.block ? options->run.block
                                      : int_min(int_divide_up(threads, int_max(options->grid, 1)),
                                                MAX_BLOCK_THREADS);
  launch.blocks = options->grid ? options->grid : int_divide_up(threads, launch.threads);
  return launch;
}

static RunDescription describe(Arena *arena, const Subject *subject, const Trial *trial) {
  static const char *const results[CHECK_KIND_COUNT] = {NULL, "reduction", "inclusive scan",
                                                        "exclusive scan", "kernel"};
  const CheckOptions *options = &trial->options;
  RunDescription run = {.algorithm = subject->binding.function->name,
                        .title = subject->binding.function->name,
                        .result = results[options->kind],
                        .flags = run_options_flags(arena, &options->run),
                        .op = options->run.op,
                        .uses_op = options->kind != CHECK_NONE,
                        .type = subject->binding.type == NUMBER_FLOAT ? VALUE_F32 : VALUE_I32,
                        .n = trial->n,
                        .processors = options->run.processors,
                        .dropped_line = subject->dropped_line};
  schedules_describe(&options->run, &run);
  return run;
}

Trial *trial_new(Arena *arena, const Subject *subject, const CheckOptions *options, int n,
                 Pattern pattern) {
  Trial *trial = ARENA_NEW(arena, Trial);
  *trial = (Trial){.options = *options, .n = n, .pattern = pattern};
  NumberKind type = subject->binding.type;
  Trace *trace = ARENA_NEW(arena, Trace);
  *trace = (Trace){.run = describe(arena, subject, trial),
                   .backend = subject->backend,
                   .counts_only = n > MAX_TRACED_N,
                   .device = "no device"};
  trace->input = subject->input.count ? converted(arena, subject->input, type)
                                      : generate(arena, trial, type, pattern, 0);
  if (binding_has(&subject->binding, ARGUMENT_WITH))
    trace->with =
        subject->with.count ? subject->with : generate(arena, trial, NUMBER_INT, pattern, 1);
  Launch launch = shape_of(subject, trial);
  ARRAY_PUSH(arena, trace->sources, subject->source);
  ARRAY_PUSH(arena, trace->events, (Event){0});
  ARRAY_PUSH(arena, trace->launches, launch);
  add_buffers(arena, trace, subject, trial);

  // Nothing says how large an extern shared array should be, so it is ample.
  int cells = 4 * launch.threads * int_max(options->run.items, 1) + SPARE_CELLS;
  trial->job =
      (WorkerJob){.start = trace,
                  .request.shared_bytes = PLAIN_CELL_BYTES * int_min(cells, MOST_DYNAMIC_CELLS)};
  return trial;
}
