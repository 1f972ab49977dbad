// Which function of a user's file is checked, and what each of its parameters is given.
#pragma once

#include "check/check.h"
#include "check/source/program.h"
#include "recorder/record.h"

// In the order of their names for --args. Buffers come first.
typedef enum {
  ARGUMENT_IN,
  ARGUMENT_OUT,
  ARGUMENT_INOUT,
  ARGUMENT_WITH,
  ARGUMENT_SCRATCH,
  ARGUMENT_N,
  ARGUMENT_BLOCK,
  ARGUMENT_GRID,
  ARGUMENT_NUMBER,
} ArgumentRole;

typedef struct {
  ArgumentRole role;
  const char *name;    // The parameter's.
  const char *number;  // As written, for ARGUMENT_NUMBER.
  NumberKind type;
} Argument;

typedef struct {
  const Function *function;
  const char *callee;  // With any template arguments.
  int line;
  Argument arguments[MAX_KERNEL_ARGUMENTS];
  int argument_count;
  NumberKind type;             // Of the input.
  bool returns_result;         // Its output is no parameter, though it is listed as the last.
  bool is_wide;                // Its numbers have 64 bits.
  const char *doubtful_input;  // Its name, if that sounds like an output's. Else NULL.
  int template_block;          // The block size that its template was given, or 0.
} Binding;

const Function *binding_choose(const Program *program, const CheckOptions *options, Error *error);
CheckFunctions binding_functions(Arena *arena, const Program *program);
// Once the program's data has been followed.
bool binding_make(const Program *program, const Function *function, const CheckOptions *options,
                  Binding *binding, Error *error);
bool binding_has(const Binding *binding, ArgumentRole role);
// As --args takes it: "in,out,n".
const char *binding_spelling(Arena *arena, const Binding *binding);
// The statement that calls it, given `host`.
const char *binding_call(Arena *arena, const Binding *binding);
