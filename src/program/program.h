// Running a user's program as it is written: it is compiled, and its main() runs in a child process
// against our own CUDA runtime. That runs its code, so do it only when asked.
#pragma once

#include "base/option.h"
#include "compile/compile.h"
#include "trace/trace.h"

// A zeroed one with a path is enough.
typedef struct {
  NameArray paths;
  const char *text;  // Run in place of the first file's contents, or NULL.
  NameArray include_folders, definitions, arguments;
  CompilerKind compiler;
  const char *reference;  // A program that should print the same, or NULL.
  bool checks_all;        // --check-all
  int time_limit;         // --time-limit, in seconds; 0 for the default.
  int memory_limit;       // --memory-limit, in MiB; 0 for the default.
  Backend backend;
  int drop_barrier;
  Schedule schedule;
  int schedule_seed;
  int64_t processors;
  bool reads_input;           // It gets our standard input, and not an empty one.
  bool echoes;                // What it prints goes to our stdout and stderr as it comes.
  void (*before_echo)(void);  // Called before each piece of that, unless it is NULL.
  const char *upsweep;  // The program to start as the child; NULL for the one that is running.
} ProgramOptions;

// Whether an operand names a program and not an algorithm.
bool program_is_source(const char *name);

// Those that only a program has: I, D, compiler, reference, check-all, time-limit, memory-limit.
int program_option_count(void);
const OptionInfo *program_option_at(int index);
const OptionInfo *program_option_find(const char *name);
// -I and -D add to what is there.
bool program_options_set(Arena *arena, ProgramOptions *options, const char *name, const char *value,
                         Error *error);
ProgramOptions program_options_copy(Arena *arena, const ProgramOptions *options);
// The flags that give those options, quoted for a shell.
const char *program_options_flags(Arena *arena, const ProgramOptions *options);

// Safe on any thread, and soon over once `progress` is cancelled. A fault, a crash or a timeout is
// a finding in the trace. A program that does not compile, has no main() or needs what we lack is
// an input error at its line; `*trace` is then one that is only counted, with the sources, what was
// printed, and a compile-error fault for each of the compiler's errors. Other failures leave NULL.
bool program_run(Arena *arena, const ProgramOptions *options, Progress *progress, Trace **trace,
                 Error *error);

// The program's main() hands over to this when its first argument is PROGRAM_CHILD_WORD.
#define PROGRAM_CHILD_WORD "--program-child"
int program_child_main(char *const *arguments);
