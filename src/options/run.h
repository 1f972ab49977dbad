// What to run.
#pragma once

#include "input/numbers.h"
#include "trace/trace.h"

// With events, for a figure; and counted only, on each back end.
enum { MAX_TRACED_N = 4096, MAX_COUNTED_N_CPU = 1 << 20, MAX_COUNTED_N_GPU = 1 << 24 };

enum { MAX_TILE = 32 };  // A block has a thread for each cell.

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
  TAKES_TILE = 1 << 12,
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
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): grouped by what they decide.
typedef struct {
  const char *algorithm;
  NumbersSource input, with;
  const char *column;
  ReadingChoices reading;
  int n;                  // Generate this many digits, when there is no input.
  int rows, cols, range;  // Or a table of this shape; n then stands for the one not given.
  uint64_t seed;          // When `has_seed` is set.
  ValueType type;
  Op op;
  ScanKind scan;
  int block, threads, items, bins;
  int tile;    // Its side.
  int budget;  // Of device memory, in bytes.
  TableOrder order;
  KeepKind keep;
  int keep_above;
  int64_t processors;
  ToySizes toy;
  int drop_barrier;
  Schedule schedule;
  int schedule_seed;
  Backend backend;
  bool has_seed, counts_only;
} RunOptions;
