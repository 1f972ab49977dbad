// Whether an exercise is fit to be set: its reference passes, and its starter fails.
#pragma once

#include "exercise/judge.h"

typedef struct {
  bool holds;
  NameArray sentences;  // What was shown, in order. If it does not hold, the last says why.
  Judgement culprit;    // Of a reference or a solution that failed; else zeroed.
  const char *culprit_path;
} Proof;

// `model` has the runner's options and the answers. If it also has a path, that file must pass.
bool proof_make(Arena *arena, const Exercise *exercise, const Solution *model, Progress *progress,
                Proof *proof, Error *error);
