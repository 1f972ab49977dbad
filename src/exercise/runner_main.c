// The child's end. It has one Machine, which is reset for each case.
#include <stdlib.h>

#include "base/platform/child.h"
#include "base/platform/job.h"
#include "base/text.h"
#include "base/utf8.h"
#include "exercise/call.h"
#include "exercise/runner.h"
#include "trace/saved_run.h"

enum { MOST_FILE_BYTES = 256 << 20, MOST_MEMORY_GIB = 2, MOST_MEASURED_EVENTS = 1 << 20 };
// A loop is ended by a count where it can be, so that a busy machine gives the same verdict.
enum { LEAST_LAPS = 1 << 16 };
enum { MOST_ENDLESS_EVENTS = 4000, MOST_PRINTED_BYTES = 16 << 10 };
// Of the time for all cases: the case that does not end is run again to be drawn.
enum { SHARES_OF_TIME = 3 };

typedef struct {
  Arena *arena;  // Until the next case.
  const char *path;
  CompilerKind compiler;
  double seconds;
  Compiled compiled;
  Machine *machine;
  RunnerCall call;
  Region *regions[MOST_ARRAYS];
} RunnerChild;

static void tell(const void *bytes, size_t size) {
  if (!child_answer(bytes, size)) _Exit(ERROR_MACHINE);
}

static void hear(void *bytes, size_t size) {
  if (fread(bytes, 1, size, stdin) != size) _Exit(0);
}

// It stays until the parent has heard.
__attribute__((noreturn)) static void refuse(const Error *error, bool is_unsupported) {
  tell(&(RunnerReply){.error = *error, .is_unsupported = is_unsupported}, sizeof(RunnerReply));
  while (getchar() != EOF) continue;
  _Exit(0);
}

static bool compile_work(Arena *arena, void *data, Progress *progress, Error *error) {
  RunnerChild *child = data;
  return runner_compile(arena, child->path, NULL, child->compiler, progress, &child->compiled,
                        error);
}

static void compile_in_time(RunnerChild *child) {
  Job *job = job_start(arena_new(), compile_work, child);
  if (!job_wait(job, child->seconds)) {
    job_stop_all();
    Error error;
    error_set(&error, ERROR_INPUT, "the compiler was stopped at the limit of %s",
              text_count(child->arena, (int64_t)child->seconds, "second"));
    refuse(&error, false);
  }
  if (job_error(job))
    refuse(job_error(job), child->compiled.diagnostics.count &&
                               child->compiled.diagnostics.items->kind == DIAGNOSTIC_UNSUPPORTED);
}

// By the case that is drawn.
static Text printed;

static void keep_printed(const char *text, size_t size) {
  if (printed.length >= MOST_PRINTED_BYTES) return;
  size_t room = (size_t)(MOST_PRINTED_BYTES - printed.length);
  text_append_bytes(&printed, text, size < room ? size : room);
  if (size >= room) text_append(&printed, "\n… and more, which is left out.\n");
}

static int most_events(RunnerRequest request) {
  if (request.draws) return request.is_endless ? MOST_ENDLESS_EVENTS : 0;
  return request.measures >> MEASURE_ACCESSES ? MOST_MEASURED_EVENTS : -1;
}

static MachineOptions machine_options(const RunnerChild *child) {
  RunnerRequest request = child->call.request;
  int64_t cells = 0;
  for (int i = 0; i < child->call.plan.array_count; i++) cells += child->call.plan.arrays[i].length;
  return (MachineOptions){.checks_all = true,
                          .block_seconds = child->seconds / SHARES_OF_TIME,
                          .most_laps = request.is_reference ? 0 : LEAST_LAPS + cells * cells,
                          .most_events = most_events(request),
                          .schedule = request.schedule,
                          .watch.kind = request.watches ? WATCH_DRAWN : WATCH_NOTHING,
                          .print = request.draws ? keep_printed : NULL};
}

static Region *make_array(const RunnerChild *child, const CaseArray *array, BufferRole role) {
  size_t size = (size_t)value_type_size(array->type), length = (size_t)array->length;
  Region *region = machine_allocate(child->machine, (int64_t)(length * size), NULL, array->name,
                                    (SourceLine){0});
  if (!region) _Exit(ERROR_MACHINE);
  machine_describe(child->machine, region, array->type, role);
  if (!array->is_filled) return region;
  Value *values = ARENA_ARRAY(child->arena, Value, length);
  unsigned char *bytes = arena_alloc(child->arena, length * size);
  hear(values, length * sizeof *values);
  for (size_t i = 0; i < length; i++) memcpy(bytes + i * size, &values[i].bits, size);
  machine_transfer(child->machine, &(Transfer){.kind = LAUNCH_COPY_IN,
                                               .call = "cudaMemcpy",
                                               .to.region = region,
                                               .from.host = bytes,
                                               .size = region->size});
  return region;
}

static void make_arrays(RunnerChild *child) {
  const CasePlan *plan = &child->call.plan;
  for (int i = 0, inputs = 0; i < plan->array_count; i++) {
    ArrayUse use = plan->arrays[i].use;
    BufferRole role = use == ARRAY_OUTPUT    ? ROLE_OUTPUT
                      : use == ARRAY_SCRATCH ? ROLE_SCRATCH
                      : inputs++             ? ROLE_WITH
                                             : ROLE_INPUT;
    child->regions[i] = make_array(child, &plan->arrays[i], role);
  }
}

static void make_launches(const RunnerChild *child, RunnerReply *reply) {
  const CasePlan *plan = &child->call.plan;
  const Kernel *kernels[MOST_LAUNCHES];
  for (int i = 0; i < plan->launch_count; i++) {
    Error error;
    kernels[i] = call_find_kernel(child->arena, child->machine, plan, &plan->launches[i], &error);
    if (!kernels[i]) refuse(&error, false);
    reply->uses_atomics |= kernels[i]->uses_atomics;
    reply->borrows_shared |= call_lends_shared(kernels[i], &plan->launches[i]);
  }
  for (int i = 0; i < plan->launch_count; i++) {
    const LaunchOutcome *outcome =
        call_launch(child->arena, child->machine, kernels[i], &plan->launches[i], child->regions);
    if (outcome && outcome->stopped == STOPPED_REFUSED) refuse(&outcome->error, true);
    reply->has_timed_out = outcome && outcome->stopped == STOPPED_TIMEOUT;
    if (!outcome || outcome->stopped) return;
  }
}

static void measure(const RunnerChild *child, const Trace *trace, RunnerReply *reply) {
  unsigned wanted = child->call.request.measures;
  reply->has_fault |= program_first_fault(trace->program) != NULL;
  if (reply->has_fault) return;
  const Analysis *analysis = wanted >> MEASURE_BANK_WAYS ? analysis_of(child->arena, trace) : NULL;
  for (Measure i = 0; i < MEASURE_COUNT; i++)
    if (wanted >> i & 1) reply->measures[i] = limit_measure(i, trace, analysis).amount;
  reply->is_recorded_whole = trace->program->is_drawn_whole;
}

static void tell_output(const RunnerChild *child, const CaseArray *array, const Region *region) {
  int size = value_type_size(array->type);
  Value *values = ARENA_ARRAY(child->arena, Value, array->length);
  for (int64_t i = 0; i < array->length && region->bytes; i++) {
    if (!machine_is_set(region, i * size, size)) continue;
    memcpy(&values[i].bits, region->bytes + i * size, (size_t)size);
    values[i].type = array->type;
  }
  tell(values, sizeof *values * (size_t)array->length);
}

static void run_case(RunnerChild *child) {
  const CasePlan *plan = &child->call.plan;
  RunnerReply reply = {0};
  printed = (Text){.arena = child->arena};
  machine_reset(child->machine, machine_options(child));
  make_arrays(child);
  make_launches(child, &reply);
  Trace *trace = machine_trace(child->machine, child->arena);
  trace->program->compiler = child->compiled.compiler;
  trace->program->output = utf8_repaired(child->arena, text_string(&printed));
  measure(child, trace, &reply);
  FileContents saved = {"", 0};
  if (child->call.request.draws) saved = saved_run_encode(child->arena, trace);
  reply.run_size = (uint32_t)saved.size;
  tell(&reply, sizeof reply);
  for (int i = 0; i < plan->array_count; i++)
    if (plan->arrays[i].use == ARRAY_OUTPUT)
      tell_output(child, &plan->arrays[i], child->regions[i]);
  tell(saved.bytes, saved.size);
}

int runner_main(char *const *arguments) {
  if (!arguments[0] || !arguments[1] || !arguments[2] || !arguments[3]) return ERROR_INPUT;
  int compiler = text_find_name(arguments[2], COMPILER_NAMES, COMPILER_COUNT);
  if (compiler < 0) return ERROR_INPUT;
  child_confine(MOST_FILE_BYTES);
  child_begin();
  child_limit_memory((size_t)MOST_MEMORY_GIB << 30);
  RunnerChild child = {.arena = arena_new(),
                       .path = arguments[1],
                       .compiler = (CompilerKind)compiler,
                       .seconds = strtod(arguments[3], NULL)};
  Error error;
  SourceLine at = {0};
  if (text_equal(arguments[0], RUNNER_COMPILES))
    compile_in_time(&child);
  else if (!compiled_open(arena_new(), child.path, &child.compiled, &error))
    refuse(&error, true);
  child.machine = machine_new(&child.compiled, (MachineOptions){0}, &at, &error);
  if (!child.machine) {
    error_at_line(&error, at.source ? 0 : at.line, 0);
    refuse(&error, error.kind == ERROR_MACHINE);
  }
  tell(&(RunnerReply){0}, sizeof(RunnerReply));
  for (;; arena_clear(child.arena)) {
    hear(&child.call, sizeof child.call);
    run_case(&child);
  }
}
