// Calling the function in a child process, where its host code can crash or hang without harm.
//
// Both ends are the same program, so structs cross the pipe as they are. A WorkerCall goes out with
// the Values of each buffer. A WorkerReply comes back with those Values and a saved run.
#pragma once

#include "check/target.h"

enum { WORKER_MOST_ARGUMENTS = 32 };

typedef struct {
  char name[64];
  bool is_buffer;
  Value number;  // For a buffer, only its type counts.
  int length;
  BufferRole role;
} WorkerArgument;

typedef struct {
  Dim3 grid, block;
  int64_t shared_bytes, most_laps;
  int most_events, dropped_line, schedule_seed;
  Schedule schedule;
  bool host_arrays;
  bool returns_result;  // The last buffer is no parameter, and gets what the launcher returns.
  int argument_count;
  WorkerArgument arguments[WORKER_MOST_ARGUMENTS];
} WorkerCall;

typedef struct {
  size_t size;  // Of the saved run.
  bool ended;   // A fault stopped it, so its buffers mean nothing.
  Error error;
} WorkerReply;

typedef struct {
  WorkerCall call;
  Value *before[WORKER_MOST_ARGUMENTS];  // For each buffer. All or none of its cells have a value.
  // What came of it.
  Value *after[WORKER_MOST_ARGUMENTS];
  Trace *trace;
  bool ended;
} WorkerJob;

// Runs them in order, and lowers `*count` to end with one that a fault stopped, if `stops_early`.
// `program` may be NULL, for this one.
bool worker_run(const CheckTarget *target, const char *program, bool uses_gpu,
                WorkerJob *const *jobs, int *count, bool stops_early, Error *error);
