// What each parameter of the checked function is given.
#pragma once

#include "check/worker.h"

// In the order of their names for --args. Buffers come first, and then sizes.
typedef enum {
  ARGUMENT_IN,
  ARGUMENT_OUT,
  ARGUMENT_INOUT,
  ARGUMENT_WITH,
  ARGUMENT_SCRATCH,
  ARGUMENT_N,
  ARGUMENT_ROWS,
  ARGUMENT_COLS,
  ARGUMENT_INNER,
  ARGUMENT_BLOCK,
  ARGUMENT_GRID,
  ARGUMENT_NUMBER,
  ARGUMENT_NOTHING,  // For an empty struct, such as a functor.
} ArgumentRole;

// The sizes of one input. In one dimension it is one row.
typedef struct {
  int n, rows, cols, inner;
} Extent;

// A number times some sizes, as in "2xrowsxcols". A factor of 0 means that none was given.
typedef struct {
  int factor;
  int powers[ARGUMENT_BLOCK - ARGUMENT_N];
} BufferSize;

typedef struct {
  ArgumentRole role;
  const char *name;      // The parameter's.
  const char *spelling;  // As --args takes it.
  ValueType type;        // Of the number, or of the buffer's cells.
  BufferSize size;
} Argument;

typedef struct {
  Argument arguments[WORKER_MOST_ARGUMENTS];
  int argument_count;
  int input, result;    // In `arguments`, or -1. They are the same for work in place.
  bool returns_result;  // Its output is no parameter, though it is listed as the last.
  bool is_table;        // Its data has rows and columns.
  bool is_told_size;
} Binding;

// A bit for each parameter through which the function writes, found by running it once.
bool binding_find_written(const CheckTarget *target, const CheckOptions *options, uint32_t *written,
                          Error *error);
bool binding_make(const CheckTarget *target, const CheckOptions *options, uint32_t written,
                  Binding *binding, Error *error);
bool binding_has(const Binding *binding, ArgumentRole role);
// "in,out,n", with `separator` in place of the commas.
const char *binding_spelling(Arena *arena, const Binding *binding, const char *separator);
// The size that `role` stands for, from ARGUMENT_N to ARGUMENT_INNER.
int extent_size(Extent extent, ArgumentRole role);
// The cells of a buffer that holds one input's data, or that --args gave a size.
int binding_length(const Binding *binding, int position, Extent extent);
