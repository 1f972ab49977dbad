// Which program of a user's to run, and how.
#pragma once

#include "compile/compile.h"
#include "trace/thread_choice.h"
#include "trace/trace.h"

// A zeroed one with a path is enough.
typedef struct {
  NameArray paths;
  const char *text;  // Run in place of the first file's contents, or NULL.
  NameArray include_folders, definitions, arguments;
  CompilerKind compiler;
  const char *reference;  // A program that should print the same, or NULL.
  bool checks_all;        // --check-all
  bool seeks_smallest;    // --smallest
  int time_limit;         // --time-limit, in seconds; 0 for the default.
  int memory_limit;       // --memory-limit, in MiB; 0 for the default.
  Backend backend;
  int drop_barrier;
  Schedule schedule;
  int schedule_seed;
  int64_t processors;
  ToySizes toy;
  ThreadWatch watch;
  bool reads_input;           // It gets our standard input, and not an empty one.
  bool needs_no_steps;        // The trace may then have only its counters and findings.
  bool echoes;                // What it prints goes to our stdout and stderr as it comes.
  void (*before_echo)(void);  // Called before each piece of that, unless it is NULL.
  const char *upsweep;  // The program to start as the child; NULL for the one that is running.
} ProgramOptions;
