// The names and the code so far, while one body is read.
#pragma once

#include "ptx/module.h"

typedef enum { BOUND_REGISTER, BOUND_LOCAL, BOUND_VARIABLE, BOUND_LABEL, BOUND_TABLE } BindingKind;

// What a name in the body stands for.
typedef struct {
  BindingKind kind;
  int at;    // The register, the entry of `locals` or the instruction.
  int size;  // Of a parameter.
  PtxVariable *variable;
  IntArray *targets;
} PtxBinding;

// A label can be used before it is defined.
typedef struct {
  Name label;
  int instruction;    // Whose target it is,
  IntArray *targets;  // or else at that place in this table.
} Jump;

typedef struct {
  Arena *arena, *scratch;
  PtxLexer lexer;
  PtxModule *module;
  Code *code;
  NameTable bindings, numbers;
  NameTable labels;       // Their bindings, whatever their scopes.
  IntArray outer_scopes;  // Of each scope. Scope 0 is the function's.
  int scope;
  ARRAY(Jump) jumps;
  SourceLine line;
  int column;
  bool is_placed;      // The last .loc gave a line and a column.
  const char *lacked;  // What the instruction being read has that we lack.
} Decoder;

PtxBinding *decoder_bind(Decoder *decoder, Name name, PtxBinding binding);
PtxBinding *decoder_find(const Decoder *decoder, Name name);
Name decoder_name(const Decoder *decoder, PtxToken token);
void decoder_emit(Decoder *decoder, Instruction instruction);
// The register of that name in the function's own scope, or -1 if it was never used.
int decoder_register_named(const Decoder *decoder, const char *name);
// The register that the token names, or -1.
int decoder_register(Decoder *decoder, PtxToken token);
