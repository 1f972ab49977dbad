// Which kernel of a user's to check, and on what.
#pragma once

#include "options/program.h"
#include "options/run.h"

typedef enum {
  CHECK_GUESS,  // From the kernel's name.
  CHECK_REDUCE,
  CHECK_SCAN_INCLUSIVE,
  CHECK_SCAN_EXCLUSIVE,
  CHECK_NONE,  // Faults only: there is no answer to compare.
  CHECK_KIND_COUNT
} CheckKind;

extern const char *const CHECK_KIND_NAMES[CHECK_KIND_COUNT];  // NULL, "reduce", "scan-inclusive"...

// A zeroed one with a path is enough; 0 and NULL always mean "not given".
typedef struct {
  const char *path;
  const char *text;  // Checked in place of the file's contents; `path` then only names it.
  CheckKind kind;
  const char *kernel, *launcher;
  const char *args;           // "in,out,n"
  int grid, grid_y, block_y;  // The second sides are those of a launch in two dimensions.
  int max_n;                  // No longer input is tried.
  bool powers_of_two;         // No other length is tried.
  bool host_arrays;           // The launcher takes the host's arrays, and makes its own copies.
  bool rows_along_x;          // In two dimensions, x counts rows and y columns.
  // Its input, operator, block, items, dropped barrier, schedule and back end count. With an input
  // or a length, no other is tried.
  RunOptions run;
  ProgramOptions build;  // Only its compiler, include folders and definitions count.
  // The upsweep program, which is started as the child. NULL for the one that is running.
  const char *program;
} CheckOptions;
