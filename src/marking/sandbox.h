// Where a submission is compiled and run. Under bubblewrap it has no network, and sees only itself,
// the system's programs and libraries, and the compiler.
#pragma once

#include "exercise/runner.h"
#include "marking/roster.h"

typedef struct {
  RunnerOptions runner;  // With all of its wrapper that is the same for every submission.
  const char *scratch;   // Without bubblewrap, the folder for temporary files; else NULL.
} Sandbox;

// `secrets` are files and folders to hide even if they lie among the system's. It is a machine
// error if bubblewrap is wanted and does not work here.
bool sandbox_open(Arena *arena, const RunnerOptions *runner, bool confines, NameArray secrets,
                  Sandbox *sandbox, Error *error);
void sandbox_close(const Sandbox *sandbox);
// For judging the submission's `file`, by that path.
RunnerOptions sandbox_runner(Arena *arena, const Sandbox *sandbox, const Submission *submission);
