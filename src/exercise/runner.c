// The parent's end.
#include "exercise/runner.h"

#include "base/text.h"
#include "trace/saved_run.h"

enum { MOST_REPLY_BYTES = 256 << 20, SPARE_SECONDS = 5 };

bool runner_compile(Arena *arena, const char *path, const char *text, CompilerKind compiler,
                    const Progress *progress, Compiled *compiled, Error *error) {
  CompileOptions options = {.text = text,
                            .prelude =
                                "#include <assert.h>\n#include <float.h>\n#include <limits.h>\n"
                                "#include <math.h>\n#include <stdint.h>\n#include <stdio.h>\n",
                            .compiler = compiler,
                            .device_only = true};
  ARRAY_PUSH(arena, options.paths, path);
  return compile_files(arena, &options, progress, compiled, error);
}

static void note_end(Runner *runner) {
  ProcessResult result;
  process_finish(runner->child, &result, &(Error){0});
  runner->child = NULL;
  runner->state = result.timed_out ? RUNNER_TIMED_OUT : RUNNER_CRASHED;
  const char *said = text_string(&result.errors);
  if (result.timed_out)
    error_set(&runner->refusal, ERROR_INPUT, "it was stopped at the limit of %s",
              text_count(runner->arena, runner->seconds, "second"));
  else if (*said)
    error_set(&runner->refusal, ERROR_INPUT, "it ended early (%.*s)", (int)strcspn(said, "\n"),
              said);
  else
    error_set(&runner->refusal, ERROR_INPUT, "it crashed, or used too much memory");
}

// The child's next bytes, which are good until the next call. NULL if it has ended.
static const char *receive(Runner *runner, size_t size) {
  while (!runner->heard || (size_t)runner->heard->output.length < runner->taken + size) {
    runner->heard = process_watch(runner->child);
    if (runner->heard) continue;
    note_end(runner);
    return NULL;
  }
  runner->taken += size;
  return runner->heard->output.bytes + runner->taken - size;
}

static bool receive_reply(Runner *runner, RunnerReply *reply) {
  const char *bytes = receive(runner, sizeof *reply);
  if (!bytes) return false;
  memcpy(reply, bytes, sizeof *reply);
  if (!reply->error.kind) return true;
  runner->refusal = error_received(&reply->error);
  runner->state = reply->is_unsupported ? RUNNER_UNSUPPORTED : RUNNER_REFUSED;
  return false;
}

static bool start_child(Runner *runner, const RunnerOptions *options, const char *path,
                        Error *error) {
  Arena *arena = runner->child_arena = arena_new();
  bool compiles = options->wrapper.count > 0;
  const char *own[] = {options->upsweep ? options->upsweep : PROCESS_THIS_PROGRAM,
                       RUNNER_WORD,
                       compiles ? RUNNER_COMPILES : RUNNER_OPENS,
                       path,
                       COMPILER_NAMES[options->compiler],
                       arena_printf(arena, "%d", runner->seconds),
                       NULL};
  NameArray words = {0};
  for (int i = 0; i < options->wrapper.count; i++)
    ARRAY_PUSH(arena, words, options->wrapper.items[i]);
  for (int i = 0; i < COUNT_OF(own); i++) ARRAY_PUSH(arena, words, own[i]);
  // The child keeps the time itself. This is for one that has lost even that.
  ProcessOptions process = {.arguments = words.items,
                            .folder = options->folder,
                            .seconds = (1.0 + compiles) * runner->seconds + SPARE_SECONDS,
                            .most_bytes = MOST_REPLY_BYTES,
                            .progress = runner->progress};
  runner->child = process_start(arena, process, error);
  if (!runner->child) return false;
  receive_reply(runner, &(RunnerReply){0});
  return !progress_cancelled(runner->progress) || error_cancelled(error);
}

bool runner_open(Arena *arena, const char *path, const char *text, const RunnerOptions *options,
                 Progress *progress, Runner *runner, Error *error) {
  *runner = (Runner){.arena = arena,
                     .progress = progress,
                     .seconds = options->seconds ? options->seconds : RUNNER_USUAL_SECONDS};
  if (options->wrapper.count) return start_child(runner, options, path, error);
  Compiled *compiled = &runner->compiled;
  if (runner_compile(arena, path, text, options->compiler, progress, compiled, error))
    return start_child(runner, options, compiled->folder, error);
  if (error->kind != ERROR_INPUT || !compiled->diagnostics.count) return false;
  runner->refusal = *error;
  runner->state = compiled->diagnostics.items->kind == DIAGNOSTIC_UNSUPPORTED ? RUNNER_UNSUPPORTED
                                                                              : RUNNER_REFUSED;
  return true;
}

static bool receive_output(Runner *runner, const CaseArray *array, Value **values) {
  size_t size = sizeof(Value) * (size_t)array->length;
  const char *bytes = receive(runner, size);
  if (!bytes) return false;
  *values = arena_copy(runner->arena, bytes, size);
  for (Value *value = *values; value < *values + array->length; value++)
    *value = value->type ? value_of_bits(array->type, value->bits) : (Value){0};
  return true;
}

static bool receive_trace(Runner *runner, CaseRun *run) {
  FileContents saved = {receive(runner, run->reply.run_size), run->reply.run_size};
  if (!saved.bytes) return false;
  if (!saved_run_decode(runner->arena, saved, "its run", &run->trace, &runner->refusal) ||
      !run->trace->program) {
    runner->state = RUNNER_CRASHED;
    return false;
  }
  run->trace->recorded = false;
  return true;
}

bool runner_run(Runner *runner, const Case *tried, RunnerRequest request, CaseRun *run) {
  *run = (CaseRun){0};
  if (runner->state != RUNNER_READY) return false;
  const CasePlan *plan = &tried->plan;
  RunnerCall call = {request, *plan};
  // If the child has stopped listening, its reply is missed below.
  process_feed(runner->child, &call, sizeof call);
  for (int i = 0; i < plan->array_count; i++)
    if (plan->arrays[i].is_filled)
      process_feed(runner->child, tried->before[i], sizeof(Value) * (size_t)plan->arrays[i].length);
  if (!receive_reply(runner, &run->reply)) return false;
  for (int i = 0; i < plan->array_count; i++)
    if (plan->arrays[i].use == ARRAY_OUTPUT &&
        !receive_output(runner, &plan->arrays[i], &run->after[i]))
      return false;
  return !request.draws || receive_trace(runner, run);
}

void runner_close(Runner *runner) {
  if (runner->child) {
    process_stop(runner->child);
    process_finish(runner->child, &(ProcessResult){0}, &(Error){0});
  }
  arena_free(runner->child_arena);
  runner->child = NULL;
  runner->child_arena = NULL;
}
