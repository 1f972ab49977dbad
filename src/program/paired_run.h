// One run of a user's program and, if it has one, of its reference.
#pragma once

#include "program/watched_run.h"

typedef struct {
  const char *reference_text;  // Run in place of the reference's contents, or NULL.
  KeptInput *input;            // NULL unless our standard input is to be kept.
  Trace *trace;                // As program_run gives it.
  Trace *reference;            // NULL if it was not run.
} PairedRun;

bool paired_run(Arena *arena, const ProgramOptions *options, Progress *progress, PairedRun *pair,
                Error *error);
