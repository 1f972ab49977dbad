// Running a user's program as it is written: it is compiled, and its main() runs in a child process
// against our own CUDA runtime. That runs its code, so do it only when asked.
#pragma once

#include "options/program.h"

// Whether an operand names a program and not an algorithm.
bool program_is_source(const char *name);

// Safe on any thread, and soon over once `progress` is cancelled. A fault, a crash or a timeout is
// a finding in the trace. A program that does not compile, has no main() or needs what we lack is
// an input error at its line; `*trace` is then one that is only counted, with the sources, what was
// printed, and a compile-error fault for each of the compiler's errors. Other failures leave NULL.
bool program_run(Arena *arena, const ProgramOptions *options, Progress *progress, Trace **trace,
                 Error *error);

// The program's main() hands over to this when its first argument is PROGRAM_CHILD_WORD.
#define PROGRAM_CHILD_WORD "--program-child"
int program_child_main(char *const *arguments);
