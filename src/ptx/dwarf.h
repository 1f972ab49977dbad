// The source's names and types, from the DWARF 2 that compilers put in PTX.
#pragma once

#include <stdbool.h>

#include "ptx/names.h"
#include "ptx/types.h"

// The labels at the two ends of some code. Their texts are NULL for a whole function.
typedef struct {
  Name first, end;
} DebugRange;

typedef struct DebugVariable {
  const char *name;  // May be "".
  const Type *type;
  int file, line;
  bool is_parameter;   // Of the function itself.
  bool is_argument;    // Of it, or of one that was inlined.
  const char *symbol;  // It is `offset` bytes into this PTX variable; or NULL.
  int64_t offset;
  ARRAY(const char *) registers;  // Those that hold it at one time or another.
  bool is_constant;               // It is kept nowhere, since it is always `value`.
  uint64_t value;
  DebugRange scope;
  int inlined;  // One more than the place in DebugFunction.inlined of the call that it belongs to.
} DebugVariable;

typedef struct {
  const char *name;
  int file, line;  // Of its definition.
  int call_file, call_line;
  DebugRange body;
} DebugInlined;

typedef struct {
  const char *name;
  ARRAY(DebugVariable *) variables;  // Its own parameters are in order.
  ARRAY(DebugInlined) inlined;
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
