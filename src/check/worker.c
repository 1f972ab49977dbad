// The parent's end.
#include "check/worker.h"

#include <string.h>

#include "base/platform/process.h"
#include "base/text.h"
#include "trace/saved_run.h"

// The child times each input itself. This is for one that has lost even that.
enum { MOST_SECONDS = 120 };

static size_t bytes_of(const WorkerArgument *argument) {
  return argument->is_buffer ? (size_t)argument->length * sizeof(Value) : 0;
}

static bool send_job(Process *process, const WorkerJob *job) {
  bool sent = process_feed(process, &job->call, sizeof job->call);
  for (int i = 0; i < job->call.argument_count && sent; i++)
    sent = process_feed(process, job->before[i], bytes_of(&job->call.arguments[i]));
  return sent;
}

// NULL if there are not that many.
static const char *take(FileContents *rest, size_t size) {
  if (size > rest->size) return NULL;
  *rest = (FileContents){rest->bytes + size, rest->size - size};
  return rest->bytes - size;
}

static bool read_reply(Arena *arena, FileContents *rest, WorkerJob *job, Error *error) {
  WorkerReply reply;
  const char *bytes = take(rest, sizeof reply);
  error_set(error, ERROR_INPUT,
            "its host code crashed or hung so badly that no line can be named; look for an index "
            "far out of range");
  if (!bytes) return false;
  memcpy(&reply, bytes, sizeof reply);
  if (reply.error.kind) {
    *error = error_received(&reply.error);
    return false;
  }
  for (int i = 0; i < job->call.argument_count; i++) {
    size_t size = bytes_of(&job->call.arguments[i]);
    if (!(bytes = take(rest, size))) return false;
    job->after[i] = arena_copy(arena, bytes, size);
  }
  if (!(bytes = take(rest, reply.size))) return false;
  if (!saved_run_decode(arena, (FileContents){bytes, reply.size}, "the run", &job->trace, error)) {
    error->kind = ERROR_MACHINE;
    return false;
  }
  job->trace->recorded = false;
  job->ended = reply.ended;
  return true;
}

// Returns how many were answered before the child ended, or 0 after an error.
static int run_child(const CheckTarget *target, const char *const *arguments,
                     WorkerJob *const *jobs, int count, Error *error) {
  Arena *scratch = arena_new();
  ProcessOptions options = {
      .arguments = arguments, .seconds = MOST_SECONDS, .progress = target->progress};
  Process *process = process_start(scratch, options, error);
  for (int i = 0; process && i < count && send_job(process, jobs[i]); i++) continue;
  ProcessResult result = {0};
  bool is_sound = process && process_finish(process, &result, error);
  FileContents rest = {text_string(&result.output), (size_t)result.output.length};
  int done = 0;
  while (is_sound && done < count && !(done && jobs[done - 1]->ended))
    is_sound = read_reply(target->arena, &rest, jobs[done++], error);
  arena_free(scratch);
  return is_sound ? done : 0;
}

bool worker_run(const CheckTarget *target, const char *program, bool uses_gpu,
                WorkerJob *const *jobs, int *count, bool stops_early, Error *error) {
  const char *arguments[] = {program ? program : PROCESS_THIS_PROGRAM,
                             CHECK_WORKER_WORD,
                             target->compiled.folder,
                             target->is_kernel ? target->kernel->symbol : "",
                             BACKEND_NAMES[uses_gpu ? BACKEND_CUDA : BACKEND_CPU],
                             NULL};
  for (int done = 0; done < *count;) {
    int answered = run_child(target, arguments, jobs + done, *count - done, error);
    if (!answered) return false;
    done += answered;
    if (stops_early) *count = done;
  }
  return true;
}
