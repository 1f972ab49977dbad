// Finding the compiler for a user's CUDA files.
#pragma once

#include "compile/compile.h"

typedef struct {
  CompilerKind kind;  // Never COMPILER_AUTO.
  const char *path;
  const char *linker;  // The host's C++ compiler, which also compiles C.
  int major, minor;    // 0 until compiler_name has asked clang, which is slow to start.
} Compiler;

// COMPILER_AUTO is what $UPSWEEP_COMPILER names, or else nvcc, or else clang. The error says how to
// get one.
bool compiler_find(Arena *arena, CompilerKind wanted, Compiler *compiler, Error *error);
// "nvcc 13.0" or "clang 14".
const char *compiler_name(Arena *arena, Compiler *compiler);
