// A compiler's complaint, told at the user's line and without the recorder's types.
#pragma once

#include "base/arena.h"
#include "base/error.h"

// What the compilers are told that the user's file is called.
#define DIAGNOSTICS_FILE "checked.cu"

// Sets `error` from the first error in the output of GCC, Clang or nvcc, and returns false.
bool diagnostics_explain(Arena *arena, const char *output, Error *error);
