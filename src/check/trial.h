// One input given to a user's kernel: making it, and judging what comes back.
#pragma once

#include "check/binding.h"

// One way to call the function and to judge its answer.
typedef struct {
  const CheckTarget *target;
  CheckOptions options;  // With whatever was guessed filled in.
  Binding binding;
  bool has_output_a_thread;  // Even where there are more threads than numbers.
} KernelReading;

typedef enum {
  PATTERN_POSITIVE,  // No zeros, which would hide a number that is left out.
  PATTERN_NEGATIVE,
  PATTERN_EXTREME_LAST,  // For max and min, which hide all but one.
} TrialInput;

typedef struct {
  const KernelReading *reading;
  Extent extent;
  int n;  // The input's length.
  TrialInput pattern;
  WorkerJob job;
  // What judging found. The job's trace has the input, the output and the faults.
  const Fault *fault;  // The first that is no warning, or NULL.
  bool is_right;       // It ran to its end, and any answer is the serial one.
  int blocks;          // Of its widest launch.
  const char *limit;   // Why the file cannot be blamed for failing at this size, or NULL.
} Trial;

typedef ARRAY(Trial *) TrialArray;

// The numbers that one block takes along x, or 0 if the block grows with the input.
int reading_tile(const KernelReading *reading);
bool reading_is_flat(const KernelReading *reading);  // Its launch has one dimension.
// "scan<<<1, n>>>(in, out, n)"
const char *reading_call(Arena *arena, const KernelReading *reading);
Extent reading_extent(const KernelReading *reading, int rows, int cols, int inner);

Value trial_identity(Op op, ValueType type);
// It records no events.
Trial *trial_new(const KernelReading *reading, Extent extent, TrialInput pattern);
// The same again, to be run with its events recorded.
Trial *trial_recorded(const Trial *trial);
// Runs and judges them in order. With `stops_early`, those after one that a fault ended are
// removed.
bool trial_run_all(TrialArray *trials, bool uses_gpu, bool stops_early, Error *error);
bool trial_run(Trial *trial, Error *error);
// Its first fault of that kind that is no warning, or NULL.
const Fault *trial_find(const Trial *trial, FindingKind kind);
// Adds to its trace, for showing. What judging found stays as it is.
void trial_append_fault(Trial *trial, Fault fault);
