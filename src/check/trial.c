// Judges what a trial's run gave.
#include "check/trial.h"

#include <float.h>
#include <math.h>

#include "base/integers.h"
#include "catalog/schedules.h"
#include "check/explain.h"

// Integers wrap. Floats are kept as doubles, and are allowed their rounding afterwards.
static Value widened(Value value, ValueType type) {
  if (value_type_is_float(type)) return value_of_number(VALUE_F64, value_number(value));
  return value_of_bits(
      type, value_type_size(value.type) == sizeof(int64_t) && !value_type_is_float(value.type)
                ? value.bits
                : value_of_number(VALUE_I64, value_number(value)).bits);
}

static Value combine(Op op, Value a, Value b) {
  double x = value_number(a), y = value_number(b);
  if (op == OP_MAX || op == OP_MIN || op == OP_LAST)
    return (op == OP_MAX ? y > x : op == OP_MIN ? y < x : y != 0) ? b : a;
  if (a.type == VALUE_F64)
    return value_of_number(a.type, op == OP_ADD ? x + y : op == OP_MUL ? x * y : x - y);
  return value_of_bits(a.type, op == OP_ADD   ? a.bits + b.bits
                               : op == OP_MUL ? a.bits * b.bits
                                              : a.bits - b.bits);
}

static double largest_float(ValueType type) {
  return type == VALUE_F16 ? 65504 : FLT_MAX;
}

static double rounding_of(ValueType type) {
  return type == VALUE_F16    ? 0x1p-10
         : type == VALUE_BF16 ? 0x1p-7
         : type == VALUE_F32  ? FLT_EPSILON
                              : DBL_EPSILON;
}

// A float that differs only by rounding is taken as the answer, and a huge one as infinity.
static void allow_rounding(const Trace *trace, Numbers expected, ValueType type) {
  Op op = trace->run.op;
  double scale = 0, huge = largest_float(type);
  for (int i = 0; op != OP_MUL && i < trace->input.count; i++)
    scale += fabs(value_number(trace->input.values[i]));
  // The error of a long sum grows with the square root of its length.
  double epsilon =
      fmax(rounding_of(type), rounding_of(trace->run.type)) * (2 + sqrt(trace->input.count));
  for (int i = 0; i < expected.count; i++) {
    Value output = trace->output.values[i];
    double wanted = value_number(expected.values[i]), got = value_number(output);
    bool is_near = isinf(wanted) ? got * copysign(1, wanted) >= huge
                                 : op != OP_MAX && op != OP_MIN &&
                                       fabs(got - wanted) <= epsilon * fmax(scale, fabs(wanted));
    expected.values[i] = output.type && is_near ? output : value_of_number(type, wanted);
  }
}

// `segment` is the length after which a scan starts again.
static Numbers serial_answer(const Trial *trial, int segment) {
  const KernelReading *reading = trial->reading;
  const Trace *trace = trial->job.trace;
  CheckKind kind = reading->options.kind;
  ValueType type = reading->binding.arguments[reading->binding.result].type;
  Numbers answer = numbers_new(reading->target->arena, trial->n);
  Value identity = widened(trial_identity(trace->run.op, type), type), sum = identity;
  for (int i = 0; i < trial->n; i++) {
    Value before = i % segment ? sum : identity, value = widened(trace->input.values[i], type);
    sum = i % segment ? combine(trace->run.op, sum, value) : value;
    answer.values[kind == CHECK_REDUCE ? 0 : i] = kind == CHECK_SCAN_EXCLUSIVE ? before : sum;
  }
  answer.count = trace->output.count;
  if (value_type_is_float(type)) allow_rounding(trace, answer, type);
  return answer;
}

// As a host would, from the `count` cells that the blocks left.
static Numbers combine_parts(Arena *arena, const Trace *trace, int stride, int count) {
  Numbers result = numbers_new(arena, 1);
  ValueType type = trace->output.values[0].type;
  Value identity = trial_identity(trace->run.op, type),
        sum = widened(trace->output.values[0], type);
  for (int i = 1; i < count && type; i++) {
    Value part = trace->output.values[i * stride];
    if (!part.type) return result;
    if (!value_equal(part, identity)) sum = combine(trace->run.op, sum, widened(part, type));
  }
  if (type)
    result.values[0] = value_type_is_float(type) ? value_of_number(type, value_number(sum)) : sum;
  return result;
}

// The first launch of a large scan, which no kernel without atomics can go beyond.
static bool scans_each_block(const Trial *trial) {
  const KernelReading *reading = trial->reading;
  if (reading->options.kind == CHECK_REDUCE || trial->blocks == 1 || !reading_tile(reading) ||
      reading->options.grid || reading->target->kernel->uses_atomics)
    return false;
  Trace alone = *trial->job.trace;
  alone.expected = serial_answer(trial, reading_tile(reading));
  return trace_first_difference(&alone) < 0;
}

// In the trace, or -1.
static int result_buffer(const Trial *trial) {
  // The host's code may have finished the answer, out of sight.
  if (trial->job.call.host_arrays || trial->job.call.returns_result) return -1;
  const Trace *trace = trial->job.trace;
  BufferRole role =
      binding_has(&trial->reading->binding, ARGUMENT_INOUT) ? ROLE_INPUT : ROLE_OUTPUT;
  int buffer = trace->buffers.count - 1;
  while (buffer >= 0 && trace->buffers.items[buffer].role != role) buffer--;
  return buffer;
}

// Returns whether it is right.
static bool judge_answer(Trial *trial) {
  const KernelReading *reading = trial->reading;
  Arena *arena = reading->target->arena;
  Trace *trace = trial->job.trace;
  int stride = 1, count = 1;
  if (reading->options.kind == CHECK_REDUCE) {
    if (reading->binding.input == reading->binding.result)
      stride = (int)dim3_count(trial->job.call.block) * int_max(reading->options.run.items, 1);
    count =
        int_min((int)dim3_count(trial->job.call.grid), int_divide_up(trace->output.count, stride));
    trace->output = combine_parts(arena, trace, stride, count);
  }
  trace->output.count = int_min(trace->output.count, trial->n);
  trace->expected = serial_answer(trial, trial->n);
  if (trace_first_difference(trace) < 0) return true;
  if (!trial->fault && scans_each_block(trial))
    trial->limit =
        "each block scans only its own numbers; --launcher checks a scan of several launches";
  ARRAY_PUSH(arena, trace->program->faults,
             explain_wrong_result(trial, result_buffer(trial), stride, count));
  return false;
}

static Numbers buffer_numbers(const Trial *trial, Value *const *buffers, int position) {
  if (position < 0) return (Numbers){0};
  return (Numbers){.values = buffers[position],
                   .count = trial->job.call.arguments[position].length};
}

static void describe(Trial *trial) {
  static const char *const results[CHECK_KIND_COUNT] = {NULL, "reduction", "inclusive scan",
                                                        "exclusive scan", "kernel"};
  const CheckTarget *target = trial->reading->target;
  const CheckOptions *options = &trial->reading->options;
  const Binding *binding = &trial->reading->binding;
  Trace *trace = trial->job.trace;
  trace->run = (RunDescription){
      .algorithm = target->name,
      .title = target->name,
      .result = results[options->kind],
      .flags = options_flags(target->arena, OPTIONS(&options->run)),
      .op = options->run.op,
      .uses_op = options->kind != CHECK_NONE,
      .type = binding->input < 0 ? VALUE_I32 : binding->arguments[binding->input].type,
      .n = trial->n,
      .processors = options->run.processors,
      .toy = options->run.toy,
      .dropped_line = target->dropped_line};
  schedules_describe(&options->run, &trace->run);
  trace->input = buffer_numbers(trial, trial->job.before, binding->input);
  for (int i = binding->argument_count - 1; i >= 0; i--)
    if (binding->arguments[i].role == ARGUMENT_WITH)
      trace->with = buffer_numbers(trial, trial->job.before, i);
  trace->output = trace->expected = buffer_numbers(trial, trial->job.after, binding->result);
  for (int i = 0; i < trace->program->launches.count; i++)
    trial->blocks =
        int_max(trial->blocks,
                (int)fmin((double)dim3_count(trace->program->launches.items[i].grid), INT32_MAX));
}

void trial_append_fault(Trial *trial, Fault fault) {
  ARRAY_PUSH(trial->reading->target->arena, trial->job.trace->program->faults, fault);
  if (trial->fault)
    trial->fault = program_first_fault(trial->job.trace->program);  // The array may have moved.
}

// Garbage, and what is read out of bounds, is 0 to the interpreter, which may look right. So all
// that is made of it loses its value.
static void forget_garbage(Trial *trial) {
  const Trace *trace = trial->job.trace;
  int buffer = result_buffer(trial);
  if (!trial->fault || buffer < 0 || trace->buffers.items[buffer].indices ||
      !trace->program->is_drawn_whole)
    return;
  Arena *arena = trial->reading->target->arena;
  bool *is_garbage = ARENA_ARRAY(arena, bool, trace->events.count);
  int *last_writes = ARENA_ARRAY(arena, int, trace->output.count);
  for (int id = 1; id < trace->events.count; id++) {
    Event *event = &trace->events.items[id];
    bool is_computed = event->kind == EVENT_OP && !(event->flags & EVENT_DERIVED);
    is_garbage[id] = !event->type || is_garbage[event->a] ||
                     (is_computed && is_garbage[event->b]) ||
                     (event->kind == EVENT_LOAD && event->flags & EVENT_OUT_OF_BOUNDS);
    if (is_garbage[id]) {
      event->type = VALUE_NONE;
      event->bits = 0;
    }
    if (event_writes_cell(event) && event->buffer == buffer && event->index >= 0 &&
        event->index < trace->output.count)
      last_writes[event->index] = id;
  }
  for (int i = 0; i < trace->output.count; i++)
    if (is_garbage[last_writes[i]]) trace->output.values[i] = (Value){0};
}

static void judge(Trial *trial) {
  const CheckTarget *target = trial->reading->target;
  Trace *trace = trial->job.trace;
  describe(trial);
  trial->fault = program_first_fault(trial->job.trace->program);
  if (trial->job.ended && !trial->fault)
    ARRAY_PUSH(target->arena, trace->program->faults,
               (Fault){.kind = FINDING_CRASH,
                       .message = arena_printf(target->arena, "%s calls exit(), and never returns.",
                                               target->name),
                       .lines[0] = target->line,
                       .launch = -1,
                       .cell = NO_CELL});
  FindingEffects effects = 0;
  for (FindingKind kind = 0; kind < FINDING_KIND_COUNT; kind++)
    if (trial_find(trial, kind)) effects |= FINDING_TRAITS[kind].effects;
  forget_garbage(trial);
  bool is_spoilt = effects & FINDING_SPOILS_ANSWER;
  if (effects & FINDING_STOPS_RUN)
    trace->output = trace->expected = numbers_new(target->arena, trace->output.count);
  int fault_count = trace->program->faults.count;
  trial->is_right =
      (trial->reading->options.kind == CHECK_NONE || judge_answer(trial)) && !is_spoilt;
  // What a GPU would answer after such a fault is unknown, and only the events can show that.
  if (is_spoilt && (trial->job.call.most_events < 0 || effects & FINDING_STOPS_RUN))
    trace->program->faults.count = fault_count;
  trial->fault = program_first_fault(trial->job.trace->program);
}

bool trial_run_all(TrialArray *trials, bool uses_gpu, bool stops_early, Error *error) {
  if (trials->count == 0) return true;
  const KernelReading *reading = trials->items[0]->reading;
  WorkerJob **jobs = ARENA_ARRAY(reading->target->arena, WorkerJob *, trials->count);
  for (int i = 0; i < trials->count; i++) jobs[i] = &trials->items[i]->job;
  if (!worker_run(reading->target, reading->options.program, uses_gpu, jobs, &trials->count,
                  stops_early, error))
    return false;
  for (int i = 0; i < trials->count; i++) judge(trials->items[i]);
  return true;
}

Trial *trial_recorded(const Trial *trial) {
  Trial *again = trial_new(trial->reading, trial->extent, trial->pattern);
  again->job.call.most_events = 0;
  return again;
}

bool trial_run(Trial *trial, Error *error) {
  return trial_run_all(&(TrialArray){&trial, 1, 1}, false, false, error);
}

const Fault *trial_find(const Trial *trial, FindingKind kind) {
  const ProgramRecord *record = trial->job.trace->program;
  for (int i = 0; i < record->faults.count; i++)
    if (record->faults.items[i].kind == kind && !record->faults.items[i].is_warning)
      return &record->faults.items[i];
  return NULL;
}
