// Trying a compiled kernel on one back end: which inputs, and what they add up to.
#pragma once

#include "check/trial.h"

typedef struct {
  Arena *arena;
  Subject subject;
  CheckOptions options;
  const Progress *progress;
  TrialArray trials;  // By size.
  Trial *shown;       // The smallest that fails, or else a small one.
  ARRAY(const char *) notes;
} Survey;

bool survey_run(Survey *survey, Error *error);
bool survey_has(const Survey *survey, FindingKind kind);
void survey_note(Survey *survey, const char *format, ...) __attribute__((format(printf, 2, 3)));
// For a kernel that fails: notes any other options with which it would pass.
bool survey_add_hints(Survey *survey, Error *error);
