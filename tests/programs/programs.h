// Running the programs of fixtures/, and judging their verdicts.
#pragma once

#include "program/program.h"
#include "support/testing.h"

// First in each main(): a test program is also the child that runs the fixtures.
void programs_begin(char **arguments);
bool programs_have(CompilerKind compiler);

const char *programs_path(Arena *arena, const char *name);  // "host/wild.cu"
// On the CPU. `argument` may be NULL.
ProgramOptions programs_options(Arena *arena, const char *name, const char *argument);
// Fails the test unless the program runs.
const ProgramRecord *programs_run(const ProgramOptions *options);
const char *programs_text(Arena *arena, const char *name);
// Whether the line of the first source ends with "// here".
bool programs_is_marked(const char *text, int line);

// These give what is wrong, a line for each thing, or "". They are safe on any thread.
// Each program of verdicts/ against its first line, as fixtures/README.md explains.
const char *programs_judge_verdicts(Arena *arena, CompilerKind compiler, Backend backend);
// Each CASE of a file, as fixtures/host/cases.h explains.
const char *programs_judge_cases(Arena *arena, const char *name, CompilerKind compiler,
                                 Backend backend);
void programs_assert_right(const char *wrong);  // Prints it whole, and fails unless it is "".
