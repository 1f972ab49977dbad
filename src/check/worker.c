// The parent's end.
#include "check/worker.h"

#include <string.h>

#include "base/platform/process.h"
#include "check/check.h"
#include "trace/saved_run.h"

// The child times each input itself. This is for one that has lost even that.
enum { MOST_SECONDS = 60 };

int worker_result_buffer(const Trace *trace) {
  int input = -1;
  for (int i = 0; i < trace->buffers.count; i++) {
    if (trace->buffers.items[i].role == ROLE_OUTPUT) return i;
    if (trace->buffers.items[i].role == ROLE_INPUT) input = i;
  }
  return input;
}

static void answer_for_the_dead(WorkerReply *reply, const ProcessResult *result) {
  bool too_long = result->timed_out || result->overflowed;
  *reply =
      (WorkerReply){.outcome = WORKER_FAULT, .kind = too_long ? FINDING_TIMEOUT : FINDING_CRASH};
  snprintf(reply->message, sizeof reply->message, "%s",
           too_long ? "The run did not end, and was stopped."
                    : "The run crashed so badly that no line can be named; look for an index far "
                      "out of range.");
}

static void read_replies(const ProcessResult *result, WorkerJob *const *jobs, int count) {
  const char *at = text_string(&result->output), *end = at + result->output.length;
  for (int i = 0; i < count; i++) {
    WorkerReply *reply = &jobs[i]->reply;
    bool is_whole = (size_t)(end - at) >= sizeof *reply;
    if (is_whole) memcpy(reply, at, sizeof *reply);
    at += is_whole ? sizeof *reply : 0;
    reply->message[sizeof reply->message - 1] = '\0';
    if (!is_whole || reply->size > (size_t)(end - at) ||
        (unsigned)reply->kind >= FINDING_KIND_COUNT)
      answer_for_the_dead(reply, result);
    if (reply->outcome != WORKER_RAN) return;
    jobs[i]->recorded = (FileContents){at, reply->size};
    at += reply->size;
  }
}

bool worker_run(Arena *arena, const char *program, const char *library, WorkerJob *const *jobs,
                int count, const Progress *progress, Error *error) {
  if (count == 0) return true;
  const char *arguments[] = {program ? program : PROCESS_THIS_PROGRAM, CHECK_WORKER_WORD, library,
                             NULL};
  Process *process = process_start(
      arena,
      (ProcessOptions){.arguments = arguments, .seconds = MOST_SECONDS, .progress = progress},
      error);
  if (!process) return false;
  for (int i = 0; i < count; i++) {
    FileContents start = saved_run_encode(arena, jobs[i]->start);
    jobs[i]->request.size = (uint32_t)start.size;
    if (!process_feed(process, &jobs[i]->request, sizeof(WorkerRequest)) ||
        !process_feed(process, start.bytes, start.size))
      break;
  }
  ProcessResult result;
  if (!process_finish(process, &result, error)) return false;
  read_replies(&result, jobs, count);
  return true;
}
