// The child's end: it loads the host code, runs its main(), and writes down the trace.
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/platform/child.h"
#include "base/platform/environment.h"
#include "base/platform/filesystem.h"
#include "base/platform/pages.h"
#include "program/channel.h"
#include "program/program.h"
#include "program/results.h"
#include "trace/saved_run.h"

#define MOST_FILE_BYTES ((size_t)4 << 30)

const char *const CHANNEL_NAMES[CHANNEL_FILES] = {"shared", "output", "trace", "results"};

static Channel *channel;
static FILE *files[CHANNEL_FILES];
static Machine *machine;
static Compiled compiled;

static void write_trace(void) {
  const char *gpu = runtime_finish();
  Arena *arena = arena_new();
  Trace *trace = machine_trace(machine, arena);
  trace->run.algorithm = trace->run.title = trace->run.result = trace->run.flags = "";
  trace->program->compiler = compiled.compiler;
  trace->program->output = trace->program->errors = "";
  if (gpu) {
    trace->backend = BACKEND_CUDA;
    trace->device = gpu;
  }
  // A fault names its events.
  if (channel->request.needs_no_steps && !trace->program->faults.count) {
    trace->counts_only = true;
    trace->events.count = trace->barriers.count = 0;
  }
  FileContents saved = saved_run_encode(arena, trace);
  fflush(files[CHANNEL_RESULTS]);
  if (fwrite(saved.bytes, 1, saved.size, files[CHANNEL_TRACE]) != saved.size ||
      fflush(files[CHANNEL_TRACE]) != 0)
    error_set(&channel->refusal, ERROR_MACHINE, "cannot write the run to a temporary file: %s",
              strerror(errno));
}

static _Noreturn void stop(const Error *refusal, int status) {
  channel->is_stopped = true;
  channel->status = status;
  if (refusal)
    channel->refusal = *refusal;
  else
    write_trace();
  fflush(stdout);
  _Exit(status);
}

static void keep_result(const Region *region, int64_t offset, int64_t size, SourceLine line) {
  results_write(files[CHANNEL_RESULTS], region, offset, size, line);
}

static bool open_channel(Arena *arena, const char *folder) {
  bool is_open = true;
  for (int i = 0; i < CHANNEL_FILES && is_open; i++) {
    const char *path = arena_printf(arena, "%s/%s", folder, CHANNEL_NAMES[i]);
    files[i] = i == CHANNEL_OUTPUT ? stream_take_output(path) : stream_update(path);
    is_open = files[i];
    // So that nothing is left if the parent is killed. Where this fails, the parent removes them.
    if (is_open) path_remove(path);
  }
  if (is_open) path_remove(folder);
  channel = is_open ? pages_share(files[CHANNEL_SHARED], sizeof *channel) : NULL;
  return channel;
}

static void start_machine(const ChildRequest *request) {
  MachineOptions options = {.checks_all = request->checks_all,
                            .block_seconds = request->block_seconds,
                            .dropped_line = request->dropped_line,
                            .schedule = request->schedule,
                            .schedule_seed = request->schedule_seed,
                            .watch = request->watch,
                            .progress = &channel->watch.progress,
                            .print = runtime_print,
                            .complain = runtime_complain};
  Error error;
  machine = machine_new(&compiled, options, &channel->compile_error, &error);
  if (!machine) stop(&error, error.kind);
}

int program_child_main(char *const *arguments) {
  Arena *arena = arena_new();
  child_confine(MOST_FILE_BYTES);
  int count = 0;
  while (arguments[count]) count++;
  if (count < 3 || !open_channel(arena, arguments[0])) {
    fputs("upsweep: " PROGRAM_CHILD_WORD " is for upsweep's own use\n", stderr);
    return ERROR_INPUT;
  }
  ChildRequest request = channel->request;
  if (request.is_echoed) setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
  Error error;
  if (!compiled_open(arena, arguments[1], &compiled, &error)) stop(&error, error.kind);
  start_machine(&request);
  RuntimeOptions options = {.machine = machine,
                            .compiled = &compiled,
                            .memory_limit = request.memory_limit,
                            .most_launches = request.most_launches,
                            .uses_gpu = request.uses_gpu,
                            .stop = stop,
                            .exiting = write_trace,
                            .watch = &channel->watch,
                            .handed_back = request.keeps_results ? keep_result : NULL};
  if (!runtime_open(&options, &error)) stop(&error, error.kind);

  int (*users_main)(int, char *const *, char **) =
      (int (*)(int, char *const *, char **))runtime_function("main");
  if (users_main) exit(users_main(count - 2, arguments + 2, environment_all()));
  error_set(&error, ERROR_INPUT, "%s has no main(). To test a kernel by itself, use upsweep check",
            compiled.sources.items[0].file.path);
  stop(&error, error.kind);
}
