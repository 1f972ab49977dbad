// One input given to a user's kernel: making it, and judging what comes back.
#pragma once

#include "check/binding.h"
#include "check/worker.h"

// The file, once it has been read and compiled.
typedef struct {
  const Program *program;
  Binding binding;
  SourceFile source;
  int dropped_line;
  BlockSize launched;   // The file's own block size, where that is used.
  Numbers input, with;  // Those given, or empty.
  const char *rewritten, *entry;
  const char *notice;  // How the numbers given were read, or NULL.
  Backend backend;
  const char *library;
} Subject;

typedef enum {
  PATTERN_POSITIVE,  // No zeros, which would hide a number that is left out.
  PATTERN_NEGATIVE,
  PATTERN_EXTREME_LAST,  // For max and min, which hide all but one.
} Pattern;

typedef struct {
  CheckOptions options;
  int n;
  Pattern pattern;
  WorkerJob job;
  // What judging found.
  FindingArray findings;
  Counters counters;
  int blocks;         // Of its widest launch.
  const char *limit;  // Why the file cannot be blamed for failing at this size, or NULL.
} Trial;

typedef ARRAY(Trial *) TrialArray;

// The numbers that one block takes, or 0 if the block grows with the input.
int trial_tile(const CheckOptions *options);
Value trial_identity(Op op, NumberKind type);
Trial *trial_new(Arena *arena, const Subject *subject, const CheckOptions *options, int n,
                 Pattern pattern);
// A trial that did not run to its end gives the analysis of its input alone.
Analysis *trial_analyse(Arena *arena, const Subject *subject, const Trial *trial);
// Runs and judges them in order. Those after one that could not be finished are removed.
bool trial_run_all(Arena *arena, const Subject *subject, TrialArray *trials,
                   const Progress *progress, Error *error);
bool trial_has(const Trial *trial, FindingKind kind);
