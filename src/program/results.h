// The numbers that a program got back from the device, kept so that two programs' can be compared.
#pragma once

#include <stdio.h>

#include "interpreter/machine.h"

// Appends bytes of an array. Those of an unknown type, and all after the first 256 MiB, are not
// kept.
void results_write(FILE *file, const Region *region, int64_t offset, int64_t size, SourceLine line);

typedef struct {
  char array[64], field[64];  // `field` is "" for a plain number.
  int64_t index;
  Value value;
} ResultCell;

typedef struct {
  bool correspond;  // Both got back the same kinds and counts of numbers.
  int64_t compared, differing;
  // The first that differs by more than rounding, or else the first that differs at all.
  ResultCell ours, theirs;
  SourceLine line;  // Of the copy, or of a managed array's allocation.
} ResultDifference;

ResultDifference results_compare(FILE *file, FILE *reference);
