// Judges what a trial's run gave.
#include "check/trial.h"

#include <float.h>
#include <math.h>

#include "base/integers.h"
#include "base/text.h"
#include "catalog/reference.h"
#include "check/explain.h"
#include "device/device.h"
#include "trace/saved_run.h"

// The cells of the result buffer that hold a reduction's parts: one for each block of a kernel.
static ResultCells result_cells(const Trace *trace, const Subject *subject, const Trial *trial) {
  ResultCells cells = {.buffer = worker_result_buffer(trace), .stride = 1, .count = 1};
  const Launch *launch = &trial->job.start->launches.items[0];
  if (!subject->binding.function->is_kernel) return cells;
  if (binding_has(&subject->binding, ARGUMENT_INOUT))
    cells.stride = launch->threads * int_max(trial->options.run.items, 1);
  cells.count = int_min(launch->blocks, int_divide_up(trace->output.count, cells.stride));
  return cells;
}

static void combine_blocks(Trace *trace, const Subject *subject, ResultCells cells) {
  Value identity = trial_identity(trace->run.op, subject->binding.type),
        *parts = trace->output.values;
  for (int i = 1; i < cells.count && parts[0].type; i++) {
    Value part = parts[i * cells.stride];
    if (!part.type || value_equal(parts[0], identity))
      parts[0] = part;
    else if (!value_equal(part, identity))
      parts[0] = reference_combine(trace->run.op, parts[0], part);
  }
  trace->output.count = 1;
}

// `segment` is the length after which a scan starts again, or 0.
static Numbers serial_answer(Arena *arena, const Trace *trace, const Subject *subject,
                             CheckKind kind, int segment) {
  Plan plan = {.arena = arena,
               .options.op = trace->run.op,
               .input = trace->input,
               .n = trace->run.n,
               .type = trace->run.type,
               .scan = kind == CHECK_SCAN_EXCLUSIVE ? SCAN_EXCLUSIVE : SCAN_INCLUSIVE};
  if (kind == CHECK_REDUCE) return reference_reduce(&plan);
  plan.with = numbers_new(arena, plan.n);
  for (int i = 0; segment && i < plan.n; i += segment) plan.with.values[i] = value_i32(1);
  Numbers answer = reference_scan(&plan);
  if (kind == CHECK_SCAN_EXCLUSIVE)
    answer.values[0] = trial_identity(trace->run.op, subject->binding.type);
  return answer;
}

// A float that differs only by rounding is taken as the answer, and the largest float as infinity.
static void allow_rounding(Trace *trace) {
  bool rounds = trace->run.op != OP_MAX && trace->run.op != OP_MIN;
  double scale = 0;
  for (int i = 0; trace->run.op != OP_MUL && i < trace->input.count; i++)
    scale += fabs(value_number(trace->input.values[i]));
  // The error of a long sum grows with the square root of its length.
  double epsilon = rounds ? FLT_EPSILON * (2 + sqrt(trace->input.count)) : 0;
  for (int i = 0; i < trace->expected.count && i < trace->output.count; i++) {
    Value *expected = &trace->expected.values[i], output = trace->output.values[i];
    if (expected->type != VALUE_F32 || !output.type) continue;
    double wanted = fmax(-FLT_MAX, fmin(value_number(*expected), FLT_MAX));
    if (fabs(value_number(output) - wanted) <= epsilon * fmax(scale, fabs(wanted)))
      *expected = output;
  }
}

// A cell written through a pointer of another type holds the same bits.
static void retype_output(Trace *trace, int buffer) {
  const Value *initial = trace->buffers.items[buffer].initial;
  for (int i = 0; initial && i < trace->output.count; i++)
    if (trace->output.values[i].type) trace->output.values[i].type = initial[0].type;
}

static Analysis *analyse_unfinished(Arena *arena, const Trial *trial) {
  const WorkerReply *reply = &trial->job.reply;
  Trace *trace = NULL;
  saved_run_decode(arena, saved_run_encode(arena, trial->job.start), "the input", &trace,
                   &(Error){0});
  trace->recorded = false;
  trace->device = device_name(trace->backend);
  bool is_fault = reply->outcome == WORKER_FAULT;
  trace->interruption = (Interruption){
      .kind = FINDING_NAMES[is_fault ? reply->kind : FINDING_CRASH],
      .message = reply->outcome == WORKER_RAN
                     ? "The run overwrote its own record; look for an index far out of range."
                     : arena_printf(arena, is_fault ? "%s" : "It cannot run: %s.", reply->message),
      .line = reply->line};
  return analysis_of(arena, trace);
}

Analysis *trial_analyse(Arena *arena, const Subject *subject, const Trial *trial) {
  Trace *trace;
  if (trial->job.reply.outcome != WORKER_RAN ||
      !saved_run_decode(arena, trial->job.recorded, "the run", &trace, &(Error){0}))
    return analyse_unfinished(arena, trial);
  trace->recorded = false;
  CheckKind kind = trial->options.kind;
  if (kind == CHECK_NONE) {
    trace->expected = trace->output;
    return analysis_of(arena, trace);
  }
  ResultCells cells = result_cells(trace, subject, trial);
  retype_output(trace, cells.buffer);
  if (kind == CHECK_REDUCE) combine_blocks(trace, subject, cells);
  trace->expected = serial_answer(arena, trace, subject, kind, 0);
  allow_rounding(trace);
  Analysis *analysis = analysis_of(arena, trace);
  if (!analysis->correct) explain_wrong_result(arena, analysis, kind, cells, subject->binding.line);
  return analysis;
}

// One block has outgrown a shared array, and by more than a slip of one.
static const char *outgrown_array(Arena *arena, const Trace *trace) {
  if (trace->launches.items[0].blocks > 1) return NULL;
  for (int id = 1; id <= trace->launches.items[0].event_count; id++) {
    const Event *event = &trace->events.items[id];
    if (!(event->flags & EVENT_OUT_OF_BOUNDS)) continue;
    const Buffer *buffer = &trace->buffers.items[event->buffer];
    bool outgrown = buffer->length < trace->run.n
                        ? event->index >= buffer->length
                        : event->index > buffer->length && buffer->length < 2 * trace->run.n;
    if (buffer->space == SPACE_SHARED && outgrown && buffer->length >= 4 &&
        event->index <= 2 * trace->run.n)
      return arena_printf(arena, "%s has only %d cells", buffer->name, buffer->length);
  }
  return NULL;
}

// The first launch of a large scan, which no kernel without atomics can go beyond.
static bool scans_each_block(Arena *arena, const Analysis *analysis, const Subject *subject,
                             const Trial *trial) {
  CheckKind kind = trial->options.kind;
  if (kind == CHECK_REDUCE || kind == CHECK_NONE || trial->blocks == 1 ||
      !trial->options.run.block || trial->options.grid || analysis->findings.count != 1 ||
      program_mentions(subject->program, "__threadfence atomicAdd atomicInc atomicExch atomicCAS"))
    return false;
  Trace alone = *analysis->trace;
  alone.expected = serial_answer(arena, &alone, subject, kind, trial_tile(&trial->options));
  allow_rounding(&alone);
  return trace_first_difference(&alone) < 0;
}

static void judge(Arena *arena, const Subject *subject, Trial *trial) {
  Arena *scratch = arena_new();
  const Analysis *analysis = trial_analyse(scratch, subject, trial);
  trial->counters = analysis->counters;
  for (int i = 0; i < analysis->trace->launches.count; i++) {
    const Launch *launch = &analysis->trace->launches.items[i];
    if (!text_starts_with(launch->kernel, "cudaMem"))
      trial->blocks = int_max(trial->blocks, launch->blocks);
  }
  for (int i = 0; i < analysis->findings.count; i++) {
    ARRAY_PUSH(arena, trial->findings, analysis->findings.items[i]);
    ARRAY_LAST(trial->findings).message = arena_strdup(arena, analysis->findings.items[i].message);
  }
  if (trial->job.reply.outcome == WORKER_TOO_LARGE)
    trial->limit = trial->job.reply.message;
  else if (scans_each_block(scratch, analysis, subject, trial))
    trial->limit =
        "each block scans only its own numbers; --launcher checks a scan of several launches";
  else if (!trial->options.run.block)
    trial->limit = outgrown_array(arena, analysis->trace);
  arena_free(scratch);
}

bool trial_run_all(Arena *arena, const Subject *subject, TrialArray *trials,
                   const Progress *progress, Error *error) {
  if (trials->count == 0) return true;
  WorkerJob **jobs = ARENA_ARRAY(arena, WorkerJob *, trials->count);
  for (int i = 0; i < trials->count; i++) jobs[i] = &trials->items[i]->job;
  if (!worker_run(arena, trials->items[0]->options.program, subject->library, jobs, trials->count,
                  progress, error))
    return false;
  for (int i = 0; i < trials->count; i++) {
    const WorkerReply *reply = &jobs[i]->reply;
    if (progress_cancelled(progress)) return error_cancelled(error);
    if (reply->outcome == WORKER_REFUSED)
      return tokens_refuse(error, reply->line, "%s", reply->message);
    if (reply->outcome == WORKER_FAILED)
      return error_set(error, ERROR_MACHINE, "%s", reply->message);
    judge(arena, subject, trials->items[i]);
    if (reply->outcome != WORKER_RAN) trials->count = i + 1;
  }
  return true;
}

bool trial_has(const Trial *trial, FindingKind kind) {
  return findings_have(&trial->findings, kind);
}
