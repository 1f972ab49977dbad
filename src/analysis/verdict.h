// What a run of a user's program showed, and what it did not, in sentences.
#pragma once

#include "trace/trace.h"

typedef enum { OUTCOME_CLEAN, OUTCOME_UNSURE, OUTCOME_FAULTY } ProgramOutcome;

typedef struct {
  ProgramOutcome outcome;  // Unsure with a warning, or if a launch was not wholly checked.
  const char *headline;    // "No faults were found."
  const char *coverage;    // Which blocks were checked, and how to ask for all. May be "".
  const char *device;      // That it was emulated, and what any GPU did.
} ProgramVerdict;

// `trace` must have a program.
ProgramVerdict verdict_of(Arena *arena, const Trace *trace);
