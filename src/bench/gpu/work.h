// One problem at one size, as every contender is given it.
#pragma once

#include "bench/families.h"
#include "tuned/tuned.h"

enum { HISTOGRAM_BINS = 256 };

// The pointers are to device memory or, for the serial loop, to the host's.
typedef struct {
  BenchFamily family;
  int n;
  int rows, columns;  // Of a table.
  bool exclusive;     // For a scan.
  const void *in;
  const void *with;  // A product's second factor, columns × columns.
  void *out;
  int *count;    // What a pack kept.
  void *memory;  // For any use.
  size_t memory_size;
  TunedScratch *tuned;
} Work;
