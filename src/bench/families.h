// The problems that are timed. Each has a ladder of kernels that solve it.
#pragma once

#include "options/plots.h"

typedef struct {
  const char *title;  // "Reduction"
  const char *label;  // "Reduce", on a button.
  const char *tuned;  // "Tuned reduction"
  const char *data;   // "i32, add"
  int largest_n;      // n counts the input's cells, or a product's results.
  int cell_bytes;
  int patience_ms;  // A catalog kernel that has become this slow is not tried on more.
  // The catalog's members, ended by NULL. With none, they are the catalog's family of this name.
  const char *algorithms[4];
  const char *signature;  // Of a user's own function; NULL if one cannot be timed.
} BenchFamilyFacts;

extern const char *const BENCH_FAMILY_NAMES[BENCH_FAMILY_COUNT];
extern const BenchFamilyFacts BENCH_FAMILIES[BENCH_FAMILY_COUNT];

// A table of n cells is square, or twice as high as it is wide. A product multiplies it by a
// square.
bool bench_is_table(BenchFamily family);
int bench_columns(int n);
