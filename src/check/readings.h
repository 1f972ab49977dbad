// What the options leave open is guessed. A kernel often fails only because it was launched, or
// judged, as its author did not mean it to be, so it is blamed only if no likely reading passes.
#pragma once

#include "check/survey.h"

// How the file itself launches the kernel. Zeroed if that is not known.
typedef struct {
  int threads, items, line;  // Items are 0 if they are not known.
  bool is_one_block;         // Then its size may be only that of the example's input.
} OwnLaunch;

// The survey of a likely reading that passes or, if none does, of the one that comes closest.
// `*passes_easily` says whether that one has no fault but a wrong answer on whole blocks.
bool readings_survey(const CheckTarget *target, const CheckOptions *given, OwnLaunch own,
                     Survey *survey, bool *passes_easily, Error *error);
