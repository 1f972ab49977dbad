// What to run. The command line, the window and lessons all set these by the flag's name, so they
// accept the same things and refuse them in the same words.
#pragma once

#include "base/error.h"
#include "base/option.h"
#include "trace/trace.h"

// The options that only some algorithms take.
typedef enum {
  TAKES_OP = 1 << 0,
  TAKES_WITH = 1 << 1,
  TAKES_SCAN_KIND = 1 << 2,
  TAKES_BLOCK = 1 << 3,
  TAKES_THREADS = 1 << 4,
  TAKES_ITEMS = 1 << 5,
  TAKES_BINS = 1 << 6,
  TAKES_KEEP = 1 << 7,
  TAKES_TABLE = 1 << 8,  // Its inputs have rows.
  TAKES_SHAPE = 1 << 9,  // It generates sorted rows, by --rows, --cols and --range.
  TAKES_BUDGET = 1 << 10,
  TAKES_ORDER = 1 << 11,
} OptionSet;

// Numbers as they were typed or read from a file. They are parsed when the run starts.
typedef struct {
  const char *text;  // NULL when not given.
  size_t size;
  const char *path;  // The file that it came from, or NULL.
} NumbersSource;

typedef enum { KEEP_DEFAULT, KEEP_ODD, KEEP_EVEN, KEEP_NONZERO, KEEP_ABOVE } KeepKind;
typedef enum { ORDER_ROW_MAJOR, ORDER_COLUMN_MAJOR } TableOrder;

// A zeroed RunOptions with an algorithm's name runs its example; 0 always means "not given".
typedef struct {
  const char *algorithm;
  NumbersSource input, with;
  const char *column;
  int n;                  // Generate this many digits, when there is no input.
  int rows, cols, range;  // Or a table of this shape; n then stands for the one not given.
  uint64_t seed;          // When `has_seed` is set.
  ValueType type;
  Op op;
  ScanKind scan;
  int block, threads, items, bins;
  int budget;  // Of device memory, in bytes.
  TableOrder order;
  KeepKind keep;
  int keep_above;
  int64_t processors;
  int drop_barrier;
  Schedule schedule;
  int schedule_seed;
  Backend backend;
  bool has_seed, counts_only;
} RunOptions;

int run_option_count(void);
const OptionInfo *run_option_at(int index);
const OptionInfo *run_option_find(const char *name);  // NULL when it is not a run option.

// `value` is ignored for a switch. "input" and "file" replace one another, and replace and are
// replaced by the options that generate data.
bool run_options_set(Arena *arena, RunOptions *options, const char *name, const char *value,
                     Error *error);
// A deep copy, for handing to another thread or keeping longer.
RunOptions run_options_copy(Arena *arena, const RunOptions *options);
// The flags that give these options, quoted for a shell, without the algorithm's name.
const char *run_options_flags(Arena *arena, const RunOptions *options);
// Clears the options outside `takes`, for carrying settings over to another algorithm.
void run_options_restrict(RunOptions *options, OptionSet takes);
// Whether the data is generated: neither given nor the example.
bool run_options_generate(const RunOptions *options);
// The name of the first option that was given and is outside `takes`, or NULL.
const char *run_options_outside(Arena *arena, const RunOptions *options, OptionSet takes);
