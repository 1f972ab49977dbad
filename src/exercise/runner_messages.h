// What a runner and its child say to each other. Both are the same program, so structs cross the
// pipe as they are.
//
// The child first replies once, when the file is ready. Then each RunnerCall is followed by the
// Values of the filled arrays, and each reply by those of the outputs and by any saved run.
#pragma once

#include "exercise/cases.h"
#include "exercise/limit.h"
#include "trace/trace.h"

// The child's arguments are one of these, a path, the compiler's name and the seconds.
#define RUNNER_OPENS "open"
#define RUNNER_COMPILES "compile"

typedef struct {
  unsigned measures;  // A bit for each Measure that is wanted.
  Schedule schedule;
  bool draws;
  bool watches;       // Each thread's variables are kept too, for stepping through.
  bool is_endless;    // It is known not to end, so only its start is worth drawing.
  bool is_reference;  // It may loop for as long as there is time.
} RunnerRequest;

typedef struct {
  RunnerRequest request;
  CasePlan plan;
} RunnerCall;

// Its flags are bytes, since any byte may come from a child.
typedef struct {
  Error error;  // Why it cannot be run at all.
  int64_t measures[MEASURE_COUNT];
  uint32_t run_size;
  uint8_t is_unsupported, has_fault, has_timed_out, uses_atomics, borrows_shared, is_recorded_whole;
} RunnerReply;
