// As much of a user's file as must be understood to retype its data. This is no C++ parser: it
// finds functions and declarations of numbers, and leaves the rest for the compiler to judge.
// Positions are of tokens, and every `end` is one past the last.
#pragma once

#include "check/source/tokens.h"

typedef enum { NUMBER_UNKNOWN, NUMBER_INT, NUMBER_UNSIGNED, NUMBER_FLOAT } NumberKind;

// What comes before the names in a declaration.
typedef struct {
  int first, end;
  int type_first, type_end;  // The words that Data<> goes round; none for auto or int4.
  NumberKind number;         // Unknown for a template's parameter.
  bool is_const, is_shared, is_extern, is_device, is_auto, is_vector, is_wide;
} Specifiers;

typedef struct {
  const char *name;
  Specifiers type;
  int function;        // -1 at file scope.
  int position;        // Among the parameters, or -1.
  int first, at, end;  // Of its declarator with any initializer, and of its name.
  int initializer;     // At its =, ( or {; `end` if it has none.
  int scope_end;
  bool is_pointer, is_array, is_reference;
  bool in_header;  // Declared between brackets, so it cannot get a statement of its own.
  bool is_data, is_shuffled, is_written;
} Variable;

typedef struct {
  const char *name, *qualified_name;
  int item;
  int template_open;               // The position of its template's <, or 0.
  int first, name_at, parameters;  // After any template header; its name; its (.
  int body;                        // Its {, or 0 for a prototype.
  int parameter_count;
  bool is_kernel, is_device, is_host, is_member, is_constexpr;
  bool returns_data;
} Function;

// A declaration or definition at file scope.
typedef struct {
  int first, end;
} Item;

// A name for a type of number.
typedef struct {
  const char *name;
  Specifiers type;
} Alias;

typedef struct {
  Arena *arena;
  Token *tokens;
  int token_count;
  ARRAY(Item) items;
  ARRAY(Function) functions;
  ARRAY(Alias) aliases;
  ARRAY(Variable) variables;
} Program;

// Finds the items and functions.
void program_outline(Program *program);
// Keeps `function` and what it needs, so that main() and its libraries need not compile.
void program_keep(Program *program, const Function *function);
bool program_check_support(const Program *program, Error *error);
// Finds the variables of what is kept, and which one each name means.
void program_find_variables(Program *program);
// Decides which variables and results are data.
void program_follow_data(Program *program, const Function *checked);
// The file with its data retyped, on its own lines. `variables` gets the code that makes its
// __device__ variables.
bool program_rewrite(Program *program, const char **source, const char **variables, Error *error);

typedef struct {
  int threads, line;
} BlockSize;

// The one constant size with which the file launches `kernel` on several blocks; zeroed if none.
BlockSize program_block_size(const Program *program, const Function *kernel, int most_threads);

// False if no type of number starts at `position`.
bool program_read_specifiers(const Program *program, int position, Specifiers *type);
bool program_is_alias(const Program *program, const char *name);      // Of a type of number.
Variable *program_variable_at(const Program *program, int position);  // NULL for none.
// NULL for one that is no number, array or pointer to numbers.
Variable *program_parameter(const Program *program, const Function *function, int position);
bool program_has_data(const Program *program, int first, int end);
// Whether one of `words` occurs in what is kept.
bool program_mentions(const Program *program, const char *words);
// The ( of a call or launch of the name at `position`, or 0.
int program_call_at(const Program *program, int position);
