// What passes between upsweep and the child that runs a program: four files in a temporary folder,
// which the child removes as soon as both have them open. Its arguments are that folder, the
// compiler's folder, and then those of the user's main().
#pragma once

#include "runtime/runtime.h"

typedef enum {
  CHANNEL_SHARED,
  CHANNEL_OUTPUT,
  CHANNEL_TRACE,
  CHANNEL_RESULTS,
  CHANNEL_FILES
} ChannelFile;

extern const char *const CHANNEL_NAMES[CHANNEL_FILES];

typedef struct {
  bool checks_all, uses_gpu, needs_no_steps;
  bool is_echoed;      // Each line that is printed should be seen at once.
  bool keeps_results;  // In CHANNEL_RESULTS: see results.h.
  int dropped_line;
  Schedule schedule;
  int schedule_seed;
  ThreadWatch watch;
  int most_launches;
  double block_seconds;
  int64_t memory_limit;
} ChildRequest;

// CHANNEL_SHARED, which both have in memory. The user's code can write over it.
typedef struct {
  ChildRequest request;
  RuntimeWatch watch;
  Error refusal;  // Unless its kind is ERROR_NONE.
  // Line 0 unless the refusal is one that CUDA's assembler would make.
  SourceLine compile_error;
  bool is_stopped;  // Otherwise the child's exit status is the program's.
  int status;
} Channel;
