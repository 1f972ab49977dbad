// The child's end. It has one Machine, which is reset for each call, and it ends with the first
// call that cannot return.
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/platform/child.h"
#include "base/platform/library.h"
#include "base/text.h"
#include "check/worker.h"
#include "runtime/runtime.h"
#include "trace/saved_run.h"

enum {
  SECONDS_AN_INPUT = 5,
  MOST_LAUNCHES = 2000,
  MOST_REQUEST_BYTES = 256 << 20,
  MOST_FILE_BYTES = 256 << 20
};
enum { MOST_MEMORY_GIB = 8 };
// Room for a launcher to overrun a host array a little, without spoiling our own memory.
enum { HOST_MARGIN = 1 << 16 };

static struct {
  Arena *arena;
  Compiled compiled;
  Machine *machine;
  WorkerCall call;
  Region *regions[WORKER_MOST_ARGUMENTS];  // NULL for a buffer that is the host's.
  unsigned char *host[WORKER_MOST_ARGUMENTS];
} worker;

static void send(const void *bytes, size_t size) {
  if (!child_answer(bytes, size)) _Exit(ERROR_MACHINE);
}

__attribute__((noreturn)) static void fail(const Error *error) {
  send(&(WorkerReply){.error = *error}, sizeof(WorkerReply));
  _Exit(0);
}

static void send_buffer(int position) {
  const WorkerArgument *argument = &worker.call.arguments[position];
  const Region *region = worker.regions[position];
  const unsigned char *bytes = region ? region->bytes : worker.host[position];
  int size = value_type_size(argument->number.type);
  Value *values = ARENA_ARRAY(worker.arena, Value, argument->length);
  for (int i = 0; i < argument->length && bytes; i++) {
    if (region && !machine_is_set(region, (int64_t)i * size, size)) continue;
    memcpy(&values[i].bits, bytes + i * size, (size_t)size);
    values[i].type = argument->number.type;
  }
  send(values, (size_t)argument->length * sizeof(Value));
}

static void answer(bool ended) {
  const char *gpu = runtime_finish();
  Trace *trace = machine_trace(worker.machine, worker.arena);
  trace->run =
      (RunDescription){.algorithm = "", .title = "", .result = "", .flags = "", .type = VALUE_I32};
  trace->backend = gpu ? BACKEND_CUDA : BACKEND_CPU;
  trace->device = gpu ? gpu : "CPU emulation";
  trace->program->compiler = worker.compiled.compiler;
  trace->program->output = trace->program->errors = "";
  FileContents recorded = saved_run_encode(worker.arena, trace);
  send(&(WorkerReply){.size = recorded.size, .ended = ended}, sizeof(WorkerReply));
  for (int i = 0; i < worker.call.argument_count; i++)
    if (worker.call.arguments[i].is_buffer) send_buffer(i);
  send(recorded.bytes, recorded.size);
}

static void stop(const Error *refusal, int status) {
  (void)status;
  if (refusal) fail(refusal);
  answer(true);
  _Exit(0);
}

// Returns its address. `values` need not be aligned.
static uint64_t make_buffer(int position, const char *values) {
  const WorkerArgument *argument = &worker.call.arguments[position];
  size_t size = (size_t)value_type_size(argument->number.type), length = (size_t)argument->length;
  unsigned char *bytes = arena_alloc(worker.arena, length * size + 2 * (size_t)HOST_MARGIN);
  worker.host[position] = bytes += HOST_MARGIN;
  Value value = {0};
  for (size_t i = 0; i < length; i++) {
    memcpy(&value, values + i * sizeof value, sizeof value);
    memcpy(bytes + i * size, &value.bits, size);
  }
  bool is_returned = worker.call.returns_result && position == worker.call.argument_count - 1;
  if (worker.call.host_arrays || is_returned) return (uintptr_t)bytes;

  Region *region = worker.regions[position] = machine_allocate(
      worker.machine, (int64_t)(length * size), NULL, argument->name, (SourceLine){0});
  if (!region) fail(&(Error){ERROR_MACHINE, .message = "there is no memory for the input"});
  if (argument->role)
    machine_describe(worker.machine, region, argument->number.type, argument->role);
  if (value.type)
    machine_transfer(worker.machine, &(Transfer){.kind = LAUNCH_COPY_IN,
                                                 .call = "cudaMemcpy",
                                                 .to.region = region,
                                                 .from.host = bytes,
                                                 .size = region->size});
  return region->address;
}

// Returns where the next call begins.
static const char *run_call(const char *symbol, const char *at) {
  const WorkerCall *call = memcpy(&worker.call, at, sizeof worker.call);
  at += sizeof worker.call;
  machine_reset(worker.machine,
                (MachineOptions){.checks_all = true,
                                 .block_seconds = SECONDS_AN_INPUT,
                                 .most_laps = call->most_laps,
                                 .most_events = call->most_events,
                                 .watch.kind = call->most_events ? WATCH_NOTHING : WATCH_DRAWN,
                                 .dropped_line = call->dropped_line,
                                 .schedule = call->schedule,
                                 .schedule_seed = call->schedule_seed});
  runtime_reset();
  uint64_t words[WORKER_MOST_ARGUMENTS + 1] = {0};
  void *pointers[WORKER_MOST_ARGUMENTS + 1];
  for (int i = 0; i <= WORKER_MOST_ARGUMENTS; i++) pointers[i] = &words[i];
  for (int i = 0; i < call->argument_count; i++) {
    const WorkerArgument *argument = &call->arguments[i];
    worker.regions[i] = NULL;
    words[i] = argument->is_buffer ? make_buffer(i, at) : argument->number.bits;
    if (argument->is_buffer) at += (size_t)argument->length * sizeof(Value);
  }
  if (call->returns_result)
    pointers[call->argument_count - 1] = worker.host[call->argument_count - 1];

  const Kernel *kernel = *symbol ? machine_find_kernel(worker.machine, 0, symbol) : NULL;
  LibraryFunction launcher = *symbol ? NULL : runtime_function(TARGET_LAUNCHER_ENTRY);
  if (kernel)
    runtime_launch(&(MachineLaunch){.kernel = kernel,
                                    .grid = call->grid,
                                    .block = call->block,
                                    .shared_bytes = call->shared_bytes,
                                    .arguments = pointers,
                                    .line = kernel->line});
  else if (launcher)
    ((void (*)(void *const *))launcher)(pointers);
  else
    fail(&(Error){ERROR_MACHINE, .message = "the compiled file lacks the function to check"});
  answer(false);
  return at;
}

int check_worker_main(char *const *arguments) {
  if (!arguments[0] || !arguments[1] || !arguments[2]) return ERROR_INPUT;
  child_confine(MOST_FILE_BYTES);
  child_begin();
  bool uses_gpu = text_equal(arguments[2], BACKEND_NAMES[BACKEND_CUDA]);
  // A GPU's driver reserves far more addresses than it uses.
  if (!uses_gpu) child_limit_memory((size_t)MOST_MEMORY_GIB << 30);
  Arena *lasting = arena_new();
  worker.arena = arena_new();
  FileContents requests;
  Error error;
  if (!file_read(lasting, "-", MOST_REQUEST_BYTES, &requests, &error) ||
      !compiled_open(lasting, arguments[0], &worker.compiled, &error) ||
      !(worker.machine =
            machine_new(&worker.compiled, (MachineOptions){0}, &(SourceLine){0}, &error)) ||
      !runtime_open(&(RuntimeOptions){.machine = worker.machine,
                                      .compiled = &worker.compiled,
                                      .most_launches = MOST_LAUNCHES,
                                      .host_seconds = SECONDS_AN_INPUT,
                                      .uses_gpu = uses_gpu,
                                      .stop = stop},
                    &error))
    fail(&error);
  const char *end = requests.bytes + requests.size;
  for (const char *at = requests.bytes; end - at >= (ptrdiff_t)sizeof(WorkerCall);) {
    at = run_call(arguments[1], at);
    arena_clear(worker.arena);
  }
  _Exit(0);
}
