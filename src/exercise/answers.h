// An exercise's cases, with what its reference makes of each. The reference runs on the
// interpreter too, so opening someone's exercise runs none of their code natively.
#pragma once

#include "exercise/exercise.h"
#include "exercise/runner.h"
#include "program/outline.h"

enum { USUAL_SEED = 1 };

typedef struct {
  Cases cases;
  const OutlineFunction *function;  // The reference, if it is a plain function and not kernels.
  const char *code;                 // As it is compiled.
  RunnerOptions options;
} Answers;

// A reference that does not compile, has a finding or writes no output is an input error.
bool answers_make(Arena *arena, const Exercise *exercise, int seed, const RunnerOptions *options,
                  Progress *progress, Answers *answers, Error *error);
// The reference's run on one of the cases, with its events. NULL if it cannot be had.
const Trace *answers_trace(Arena *arena, const Exercise *exercise, const Answers *answers,
                           const Case *tried, Progress *progress);
// After blank lines, so that the compiler's lines are those of the exercise's file.
const char *answers_code_in_place(Arena *arena, ExerciseCode code);
