// Running a user's library in a child process, which can crash or hang without harm.
//
// The parent sends traces that hold only buffers and the shape of a launch. The child answers each
// with the trace of its run, and ends at the first that it cannot finish.
#pragma once

#include "analysis/findings.h"
#include "base/file.h"
#include "base/progress.h"

// Both ends are the same program, so these two cross the pipe as they are. A saved run follows
// each.
typedef struct {
  uint32_t size;
  int32_t shared_bytes;
  int32_t cut_line;
} WorkerRequest;

typedef enum {
  WORKER_UNANSWERED,
  WORKER_RAN,
  WORKER_FAULT,      // `message` is a finding of `kind`.
  WORKER_TOO_LARGE,  // The input is more than the file, or the recorder, can take.
  WORKER_REFUSED,    // `message` is an input error.
  WORKER_FAILED,     // `message` is a machine error.
} WorkerOutcome;

typedef struct {
  uint32_t size;
  WorkerOutcome outcome;
  FindingKind kind;
  int32_t line;
  bool is_endless;  // The kernel's loop on `line` is.
  char message[400];
} WorkerReply;

typedef struct {
  const Trace *start;
  WorkerRequest request;
  WorkerReply reply;
  FileContents recorded;
} WorkerJob;

// Fails only if the child cannot start or is cancelled. `program` may be NULL, for this one.
bool worker_run(Arena *arena, const char *program, const char *library, WorkerJob *const *jobs,
                int count, const Progress *progress, Error *error);
// The buffer that holds the answer: the output or, if there is none, the input. -1 for neither.
int worker_result_buffer(const Trace *trace);
