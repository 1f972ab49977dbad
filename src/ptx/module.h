// One PTX file: its variables and functions. Bodies are only found here, and are decoded when a
// kernel needs them, since a program that uses Thrust has megabytes that never run.
#pragma once

#include "ptx/code.h"
#include "ptx/dwarf.h"
#include "ptx/lexer.h"

// A place in a variable's first contents that holds an address.
typedef struct {
  int64_t offset, addend;
  const char *symbol;
} Relocation;

typedef struct PtxVariable {
  const char *symbol;
  struct PtxModule *module;
  PtxSpace space;
  PtxType type;
  int64_t size, alignment;
  bool is_array, is_extern, is_managed;
  bool is_reserved;  // Shared memory that the driver sets aside and zeroes, for tiles above 32.
  ARRAY(unsigned char) initial;  // The rest is zero.
  ARRAY(Relocation) relocations;
  int number;  // The interpreter's own; 0 at first.
} PtxVariable;

typedef ARRAY(PtxVariable) PtxVariableArray;

typedef struct PtxFunction {
  const char *symbol;
  struct PtxModule *module;
  bool is_kernel;
  PtxVariableArray parameters, results;
  int most_threads;  // From __launch_bounds__, or 0.
  const char *body;  // Its opening brace; NULL if it is only declared.
  int file, line;    // Its first .loc, or 0.
  Code *code;        // Once it is decoded.
  int number;        // The interpreter's own; 0 at first.
} PtxFunction;

typedef struct {
  int number;
  const char *path;
  int source;  // Which of the user's files it is. It starts as -1, for a library's.
} PtxFile;

typedef struct PtxModule {
  ARRAY(PtxFunction *) functions;
  ARRAY(PtxVariable *) variables;
  ARRAY(PtxFile) files;
  NameTable function_names, variable_names;
  Debug debug;
} PtxModule;

// `text` must outlast the module.
PtxModule *ptx_read_module(Arena *arena, const char *text, Error *error);
// Line 0 if the file is not one of the user's.
SourceLine ptx_source_line(const PtxModule *module, int file, int line);
// From the words such as `.align 4 .b8` to the end of the name and its sizes.
bool ptx_read_declaration(Arena *arena, PtxLexer *lexer, PtxVariable *variable, Error *error);
// A number, with any sign, as the bits of this type. False if the next token is not one.
bool ptx_read_number(PtxLexer *lexer, PtxType type, uint64_t *bits);
