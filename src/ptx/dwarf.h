// The source's names and types, from the DWARF 2 that compilers put in PTX.
#pragma once

#include <stdbool.h>

#include "ptx/names.h"
#include "ptx/types.h"

typedef struct {
  const char *name;  // May be "".
  const Type *type;
  int file, line;
  bool is_parameter;
  const char *symbol;  // It is `offset` bytes into this PTX variable; or NULL.
  int64_t offset;
  ARRAY(const char *) registers;  // Those that hold it at one time or another.
} DebugVariable;

typedef struct {
  const char *name;
  ARRAY(DebugVariable *) variables;  // Its own parameters are in order.
} DebugFunction;

// Each is the text after a section's opening brace, or NULL.
typedef struct {
  const char *info, *abbreviations, *locations;
} DebugSections;

typedef struct {
  NameTable functions, variables;  // By their names in the PTX.
} Debug;

// What cannot be understood is left out: a program runs without it, with plainer names.
void debug_read(Arena *arena, DebugSections sections, Debug *debug);
