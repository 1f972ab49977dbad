// How an exercise's kernels are launched, and on which cases, still as formulas.
#pragma once

#include "exercise/formula.h"
#include "trace/value.h"

enum { MOST_ARRAYS = 16, MOST_LAUNCHES = 16, MOST_ARGUMENTS = 16, MOST_CASES = 200, AXES = 3 };

typedef ARRAY(const Formula *) FormulaArray;

// A size's value, or an array's contents: one formula for all its cells, or a list in braces.
typedef struct {
  const char *name;
  FormulaArray formulas;  // Empty for an array that starts unset.
  bool is_list;
  const char *text;  // As it was written.
  int line;
} Assignment;

typedef ARRAY(Assignment) AssignmentArray;

typedef enum { ARRAY_INPUT, ARRAY_OUTPUT, ARRAY_SCRATCH, ARRAY_USE_COUNT } ArrayUse;

typedef struct {
  ArrayUse use;
  ValueType type;
  const Formula *length, *columns;  // A table has `length` rows; for a list, `columns` is NULL.
  Assignment contents;              // It has the array's name and line.
} SetupArray;

typedef struct {
  const char *kernel;
  const Formula *grid[AXES], *block[AXES], *shared_bytes;  // NULL where they are not given.
  FormulaArray arguments;
  const char *text;
  int line;
} SetupLaunch;

typedef struct {
  AssignmentArray sizes;  // A case may give any of them another value.
  ARRAY(SetupArray) arrays;
  ARRAY(SetupLaunch) launches;
  ARRAY(AssignmentArray) cases;
  double tolerance;
  NameArray used;  // By the launch's formulas.
} Setup;

bool setup_read_launch(Scanner *scanner, Setup *setup);
bool setup_read_cases(Scanner *scanner, Setup *setup);       // After the launch.
int setup_find_array(const Setup *setup, const char *name);  // -1 for none, and for NULL.
const char *setup_type_name(ValueType type);                 // As in C.
