// Trying one reading of a kernel: which inputs, and what they add up to.
#pragma once

#include "check/trial.h"

typedef struct {
  const KernelReading *reading;
  TrialArray trials;  // By size. Empty if the launch fits none.
  Trial *shown;       // The smallest that fails, or else a small one.
  Trial *failed;      // The smallest that fails, or NULL.
  Notes notes;
} Survey;

// Fails if the input that was given cannot be passed to the function.
bool survey_check_input(const KernelReading *reading, Error *error);
// A few inputs that fill whole blocks, which any kernel should get right. They have not been run.
TrialArray survey_easy_trials(const KernelReading *reading);
bool survey_run(const KernelReading *reading, Survey *survey, Error *error);
// Shows a schedule on which a race gives a wrong answer, if one of a few does.
bool survey_seek_wrong_answer(Survey *survey, Error *error);
