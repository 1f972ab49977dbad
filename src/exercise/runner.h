// Runs a file's kernels on cases, one at a time, in a child process.
#pragma once

#include "base/platform/process.h"
#include "compile/compile.h"
#include "exercise/runner_messages.h"

#define RUNNER_WORD "--exercise-runner"

enum { RUNNER_USUAL_SECONDS = 60 };

typedef struct {
  CompilerKind compiler;
  const char *upsweep;  // The program to start as the child; NULL for the one that is running.
  int seconds;          // For compiling, and again for all the cases. 0 is the usual.
  // With a wrapper, such as a sandbox's command, the child starts through it, in `folder`, and
  // does the compiling too. The file's path is then as the child sees it.
  NameArray wrapper;
  const char *folder;
} RunnerOptions;

typedef enum {
  RUNNER_READY,
  RUNNER_REFUSED,      // The file does not compile, or does not fit the launch.
  RUNNER_UNSUPPORTED,  // It uses what upsweep lacks.
  RUNNER_TIMED_OUT,
  RUNNER_CRASHED,
} RunnerState;

typedef struct {
  Arena *arena;
  Progress *progress;
  RunnerState state;
  Error refusal;      // Why it is not ready.
  Compiled compiled;  // With the diagnostics; empty under a wrapper.
  int seconds;
  Arena *child_arena;
  Process *child;
  const ProcessResult *heard;
  size_t taken;  // Of the child's output.
} Runner;

typedef struct {
  RunnerReply reply;
  Value *after[MOST_ARRAYS];  // Of the outputs. A cell that nothing wrote has no type.
  Trace *trace;               // If it was to be drawn.
} CaseRun;

// `text` stands for the file's contents, or is NULL. A file that is at fault is no error, but
// leaves the runner in another state than ready. Close it whether or not this succeeds.
bool runner_open(Arena *arena, const char *path, const char *text, const RunnerOptions *options,
                 Progress *progress, Runner *runner, Error *error);
// False if the runner is not ready, or no longer is.
bool runner_run(Runner *runner, const Case *tried, RunnerRequest request, CaseRun *run);
void runner_close(Runner *runner);

// Only the device code, after the headers that a kernel is likely to take for granted.
bool runner_compile(Arena *arena, const char *path, const char *text, CompilerKind compiler,
                    const Progress *progress, Compiled *compiled, Error *error);
// What the program does when its first argument is RUNNER_WORD.
int runner_main(char *const *arguments);
