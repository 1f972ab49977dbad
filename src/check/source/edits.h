// The two halves of rewriting a file, and the edits that they make to its tokens.
#pragma once

#include "base/text.h"
#include "check/source/program.h"

// Retypes the declarations. `variables` gets the code that makes the file's __device__ variables.
bool edit_declarations(Program *program, Text *variables, Error *error);
// Notes lines, watches loops and indices, retypes casts and routes launches.
bool edit_statements(Program *program, const Function *function, Error *error);

// Text goes inside what is already before the token, and inside what is already after it, so an
// outer construct must be edited before an inner one.
void edit_before(Program *program, int position, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void edit_after(Program *program, int position, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
// Puts Data<> round the type, once.
void edit_retype(Program *program, const Specifiers *type);
// The tokens as they were written.
const char *edit_spelling(const Program *program, int first, int end);
