// What the six longest-run designs share: the checks on their input, the serial answer, the input
// on the device, and the reduction that ends each of them.
#pragma once

#include "catalog/plan.h"

// The columns of a design that has one for every value in the input's range.
typedef struct {
  int low;
  int64_t count;
} ValueRange;

// Consecutive rows of the input, on the device.
typedef struct {
  int in, starts;
  int rows;
  int width;  // Threads for each row, in a kernel with a thread for each number.
} DeviceRows;

// Buffers that list candidate runs. With NO_BUFFER for `value`, run i has the value low + i.
typedef struct {
  int length, value, last;
  int count, low;
} RunList;

// Refuses fractions, unsorted rows and too many rows.
bool prepare_runs(Plan *plan, Error *error);
Numbers reference_runs(const Plan *plan);
ValueRange runs_value_range(const Plan *plan);

DeviceRows runs_upload(Plan *plan, const char *name, int first_row, int rows);
void runs_release_rows(Plan *plan, DeviceRows rows);
// An unwritten list with a run for each value in the range.
RunList runs_list_by_value(Plan *plan);
// Reduces the list to the run's result, and frees it.
void runs_finish(Plan *plan, RunList list);
// Answers for a table with no numbers, and returns whether it was one.
bool runs_finish_if_empty(Plan *plan);

// What their rows in the catalog share.
#define RUNS(options)                                                                        \
  .family = "runs", .result = "longest run", .takes = TAKES_TABLE | TAKES_SHAPE | (options), \
  .max_n = MAX_BLOCK_THREADS, .max_counted_n = MAX_COUNTED_N_GPU,                            \
  .example = "1 2 3 4 / 2 3 4 5 / 4 5 6 8", .reference = reference_runs
