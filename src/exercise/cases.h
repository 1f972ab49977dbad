// An exercise's cases, with every formula worked out.
#pragma once

#include "exercise/setup.h"
#include "trace/place.h"

enum { MOST_CELLS = 1 << 22 };  // Of all the cases together.

typedef struct {
  char name[NAME_ROOM];
  ArrayUse use;
  ValueType type;
  int length, columns;  // All its cells, and those in a row; 0 for a list.
  bool is_filled;
} CaseArray;

typedef struct {
  int array;  // -1 for a number.
  Amount number;
} CaseArgument;

typedef struct {
  char kernel[NAME_ROOM];
  Dim3 grid, block;
  int shared_bytes, argument_count;
  CaseArgument arguments[MOST_ARGUMENTS];
} CaseLaunch;

// It holds no pointers, so it can be sent to a child process.
typedef struct {
  int array_count, launch_count;
  CaseArray arrays[MOST_ARRAYS];
  CaseLaunch launches[MOST_LAUNCHES];
} CasePlan;

typedef struct {
  const char *label;  // "n = 8, in = -i"
  int position;       // Among the cases as they were written.
  int cells;
  VariableArray sizes;
  CasePlan plan;
  Value *before[MOST_ARRAYS];    // Of the arrays that are filled.
  Value *expected[MOST_ARRAYS];  // Of the outputs. A cell with no type may hold anything.
} Case;

typedef ARRAY(Case) Cases;

// From the smallest, and with nothing expected yet.
bool cases_make(Arena *arena, const Setup *setup, uint64_t seed, Cases *cases, Error *error);
// "out[3]" or "c[1][2]".
const char *case_cell_name(Arena *arena, const CaseArray *array, int index);
