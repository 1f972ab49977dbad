// Finding an algorithm and running it.
#include "catalog/catalog.h"

#include <string.h>
#include <strings.h>

#include "base/integers.h"
#include "base/text.h"
#include "catalog/inputs.h"
#include "catalog/interpret.h"
#include "catalog/matrices.h"
#include "catalog/phase_meanings.h"
#include "catalog/schedules.h"
#include "device/device.h"
#include "device/interpreted.h"
#include "device/repeat.h"
#include "trace/replay.h"

static bool has_alias(const Algorithm *algorithm, const char *name) {
  for (const char *alias = algorithm->aliases; alias && *alias;) {
    size_t length = strcspn(alias, " ");
    if (length == strlen(name) && strncasecmp(alias, name, length) == 0) return true;
    alias += length + (alias[length] == ' ');
  }
  return false;
}

const Algorithm *catalog_find(const char *name, Error *error) {
  for (int i = 0; i < catalog_count(); i++)
    if (strcasecmp(catalog_at(i)->name, name) == 0 || has_alias(catalog_at(i), name))
      return catalog_at(i);

  Arena *arena = arena_new();
  const char **names = ARENA_ARRAY(arena, const char *, catalog_count());
  for (int i = 0; i < catalog_count(); i++) names[i] = catalog_at(i)->name;
  const char *closest = text_suggest(name, names, catalog_count());
  error_set(
      error, ERROR_INPUT, "there is no algorithm \"%s\"; %s", name,
      closest ? arena_printf(arena, "did you mean %s?", closest) : "`upsweep list` names them all");
  arena_free(arena);
  return NULL;
}

static bool takes_all(Arena *arena, const RunOptions *options, OptionSet takes, const char *who,
                      Error *error) {
  const char *unused = run_options_outside(arena, options, takes);
  return !unused || error_set(error, ERROR_INPUT, "--%s does not apply to %s", unused, who);
}

// So that one set of flags can serve a loop over many algorithms.
static const OptionSet IGNORABLE =
    TAKES_OP | TAKES_SCAN_KIND | TAKES_BLOCK | TAKES_THREADS | TAKES_ITEMS | TAKES_TILE;

static void ignore_idle_options(Plan *plan) {
  for (OptionSet option = 1; option <= IGNORABLE; option <<= 1) {
    const char *idle =
        run_options_outside(plan->arena, &plan->options, plan->algorithm->takes | ~option);
    if (idle)
      plan_notice(
          plan, arena_printf(plan->arena, "--%s has no effect on %s", idle, plan->algorithm->name));
  }
  run_options_restrict(&plan->options, plan->algorithm->takes);
}

static RunDescription describe_run(const Plan *plan) {
  const Algorithm *algorithm = plan->algorithm;
  const char *kind = plan->scan == SCAN_INCLUSIVE ? "inclusive " : plan->scan ? "exclusive " : "";
  return (RunDescription){
      .algorithm = algorithm->name,
      .title = algorithm->title,
      .result = arena_printf(plan->arena, "%s%s", kind, algorithm->result),
      .setting = plan->input.rows ? text_count(plan->arena, plan->input.rows, "row") : NULL,
      .flags = options_flags(plan->arena, OPTIONS(&plan->options)),
      .work_formula = algorithm->work_formula,
      .span_formula = algorithm->span_formula,
      .folded_phases = algorithm->folded_phases,
      .op = plan->options.op,
      .uses_op = algorithm->takes & TAKES_OP,
      .reorders_operands = algorithm->reorders_operands,
      .type = plan->type,
      .n = plan->n,
      .processors = plan->options.processors,
      .toy = plan->options.toy};
}

// The plain build knows only int and add, and where data gives addresses its garbage could take the
// GPU down.
static bool repeat_unrecorded(Plan *plan, const Sketch *sketch, Progress *progress, Error *error) {
  const Algorithm *algorithm = plan->algorithm;
  bool only_folds = !algorithm->schedule_dependent && (text_equal(algorithm->family, "reduce") ||
                                                       text_equal(algorithm->family, "scan"));
  if (only_folds && plan->type == VALUE_I32 && plan->options.op == OP_ADD)
    return repeat_plain(plan->trace, sketch, progress, error);
  plan_notice(plan, only_folds
                        ? "the unrecorded build was not repeated: it has only --op add on i32"
                        : "the unrecorded build was not repeated: it is not safe for this kernel");
  return true;
}

static void note_real_shuffles(Plan *plan) {
  const Trace *trace = plan->trace;
  bool spans_toy_warps = false;
  int lanes = trace_warp_lanes(trace);
  for (int i = 1; i < trace->events.count && lanes < WARP_LANES; i++) {
    const Event *event = &trace->events.items[i];
    spans_toy_warps |= event->kind == EVENT_WARP && event->bits >> lanes;
  }
  if (spans_toy_warps)
    plan_notice(plan,
                "--warp changes only what is counted and drawn: this kernel's lanes still exchange "
                "values in real warps of 32");
}

// All that comes before the launches.
static bool begin_plan(Arena *arena, const RunOptions *options, Plan *begun, Error *error) {
  const Algorithm *algorithm = catalog_find(options->algorithm, error);
  if (!algorithm ||
      !takes_all(arena, options, algorithm->takes | IGNORABLE, algorithm->name, error))
    return false;
  Trace *trace = ARENA_NEW(arena, Trace);
  trace->counts_only = options->counts_only;
  Plan plan = {.arena = arena, .algorithm = algorithm, .options = *options, .trace = trace};
  if (algorithm->larger) plan.larger = catalog_find(algorithm->larger, error);
  ignore_idle_options(&plan);
  plan.scan = plan.options.scan ? plan.options.scan : algorithm->native_scan;
  if (!schedules_choose_backend(options, &trace->backend, error) || !inputs_read(&plan, error) ||
      (algorithm->prepare && !algorithm->prepare(&plan, error)))
    return false;
  trace->run = describe_run(&plan);
  schedules_describe(options, &trace->run);
  trace->input = plan.input;
  trace->with = plan.with;
  *begun = plan;
  return true;
}

bool catalog_accepts(Arena *arena, const RunOptions *options, Error *error) {
  return begin_plan(arena, options, &(Plan){0}, error);
}

static bool run_once(Arena *arena, const RunOptions *options, Progress *progress, RunResult *result,
                     Error *error) {
  Plan plan;
  if (!begin_plan(arena, options, &plan, error)) return false;
  const Algorithm *algorithm = plan.algorithm;
  Trace *trace = plan.trace;
  plan.recording = recording_begin(arena, trace, options->drop_barrier, progress);
  Sketch sketch = {0};
  bool repeats = options->drop_barrier && trace->backend == BACKEND_CUDA;
  if (repeats) recording_keep_sketch(plan.recording, &sketch);
  algorithm->launch(&plan);
  if (!recording_end(plan.recording, error)) return false;
  if (!options->drop_barrier && !replay_matches(trace, error)) return false;
  trace->output = plan.output;
  note_real_shuffles(&plan);
  // Without a barrier, a phase may not do what it is for.
  if (!options->drop_barrier) phase_meanings_add(arena, trace);
  trace->expected = algorithm->reference(&plan);
  if (repeats && !repeat_unrecorded(&plan, &sketch, progress, error)) return false;
  *result = (RunResult){trace, plan.notice};
  return true;
}

// Attempts are thrown away, so that a large run is never in memory ten times.
static bool seek_wrong_answer(Arena *arena, const RunOptions *options, Progress *progress,
                              RunResult *result, Error *error) {
  RunOptions attempt = *options;
  bool ran = true, wrong = false;
  for (int i = 0; i < SCHEDULES_SOUGHT && ran && !wrong; i++) {
    Arena *scratch = arena_new();
    schedules_set_attempt(&attempt, i);
    ran = run_once(scratch, &attempt, progress, result, error);
    wrong = ran && trace_first_difference(result->trace) >= 0;
    arena_free(scratch);
  }
  if (!wrong) schedules_set_attempt(&attempt, 0);
  if (!ran || !run_once(arena, &attempt, progress, result, error)) return false;
  const char *outcome = schedules_outcome(arena, result->trace, wrong);
  result->notice =
      result->notice ? arena_printf(arena, "%s; %s", result->notice, outcome) : outcome;
  return true;
}

bool catalog_run(Arena *arena, const RunOptions *options, Progress *progress, RunResult *result,
                 Error *error) {
  const Algorithm *algorithm = catalog_find(options->algorithm, error);
  if (!algorithm) return false;
  // A block that takes its tile by ticket would, without the barrier, use any address at all.
  RunOptions on_cpu = *options;
  on_cpu.backend = BACKEND_CPU;
  if (options->drop_barrier && algorithm->schedule_dependent && options->backend == BACKEND_AUTO)
    options = &on_cpu;
  Backend backend;
  if (!schedules_choose_backend(options, &backend, error)) return false;
  bool seeks = options->drop_barrier && backend == BACKEND_CPU && !schedules_given(options);
  return (seeks ? seek_wrong_answer : run_once)(arena, options, progress, result, error);
}

bool catalog_interpret(Arena *arena, const RunOptions *options, const MachineOptions *machine,
                       RunResult *result, Error *error) {
  RunOptions on_cpu = *options;
  on_cpu.backend = BACKEND_CPU;
  Plan plan;
  if (!begin_plan(arena, &on_cpu, &plan, error)) return false;
  Interpretation interpretation = {.options = *machine};
  plan.recording =
      recording_begin_interpreted(arena, plan.trace, options->drop_barrier, &interpretation);
  plan.algorithm->launch(&plan);
  if (!recording_end(plan.recording, error)) return false;
  Trace *trace = interpretation.trace;
  trace->run = plan.trace->run;
  trace->input = plan.input;
  trace->with = plan.with;
  trace->output = plan.output;
  trace->expected = plan.algorithm->reference(&plan);
  *result = (RunResult){trace, plan.notice};
  return true;
}

// The one whose example they all get. A table can be read as a list, but a list makes a poor table.
static const Algorithm *lender_of(const Algorithm *const *algorithms, int count) {
  const Algorithm *model = algorithms[0];
  for (int side = 1; side < count; side++) {
    const Algorithm *other = algorithms[side];
    if ((other->takes & ~model->takes & TAKES_TABLE) ||
        (other->lends_example && !(model->takes & ~other->takes & TAKES_TABLE)))
      model = other;
  }
  return model;
}

bool catalog_match(Arena *arena, const RunOptions *shared, const Algorithm *const *algorithms,
                   int count, RunOptions *sides, Error *error) {
  const char **names = ARENA_ARRAY(arena, const char *, count);
  unsigned takes = 0;
  bool share_example = true;
  for (int side = 0; side < count; side++) {
    names[side] = algorithms[side]->name;
    takes |= algorithms[side]->takes;
    share_example &= text_equal(algorithms[side]->example, algorithms[0]->example);
  }
  if (!takes_all(arena, shared, (OptionSet)takes, text_alternatives(arena, names, count), error))
    return false;
  const Algorithm *model = lender_of(algorithms, count);
  for (int side = 0; side < count; side++) {
    const Algorithm *algorithm = algorithms[side];
    if (!takes_all(arena, shared, algorithm->takes | ~(OptionSet)TAKES_SHAPE, algorithm->name,
                   error))
      return false;
    sides[side] = *shared;
    sides[side].algorithm = algorithm->name;
    run_options_restrict(&sides[side], algorithm->takes);
    if (shared->input.text || run_options_generate(shared) || share_example) continue;
    sides[side].input = inputs_typed(model->example);
    if (!shared->with.text && model->example_with && algorithm->with_meaning &&
        text_equal(model->with_meaning, algorithm->with_meaning))
      sides[side].with = inputs_typed(model->example_with);
  }
  return true;
}

Sketch catalog_sketch(Arena *arena, const Algorithm *algorithm, const RunOptions *options,
                      int rows) {
  Trace *trace = ARENA_NEW(arena, Trace);
  Sketch sketch = {0};
  Plan plan = {.arena = arena,
               .algorithm = algorithm,
               .options = *options,
               .trace = trace,
               .recording = recording_begin_sketch(arena, trace, &sketch),
               .input = {.count = options->n},
               .n = options->n,
               .type = VALUE_I32,
               .scan = algorithm->native_scan};
  if (rows) {
    int columns = plan.n / rows;
    trace->run.setting = "";
    plan.input = matrix_shaped(&plan, plan.input, rows);
    plan.with = matrix_shaped(&plan, (Numbers){.count = columns * columns}, columns);
  }
  algorithm->launch(&plan);
  sketch.buffers = trace->buffers.items;
  sketch.buffer_count = trace->buffers.count;
  return sketch;
}
