// Reading what compilers and the linker print.
#pragma once

#include "compile/sources.h"

// Both add to compiled->diagnostics what is not there yet. An error that none of the user's code
// led to is left out.
void diagnostics_read_compiler(Arena *arena, const Sources *sources, CompilerKind compiler,
                               const char *output, Compiled *compiled);
void diagnostics_read_linker(Arena *arena, const Sources *sources, const char *output,
                             Compiled *compiled);

// For a tool that failed: keeps only the errors, and gives the first, or else what `output` says.
bool diagnostics_fail(Arena *arena, const char *output, Compiled *compiled, Error *error);
