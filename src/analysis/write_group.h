// The writes of one kind in a row, and what they all have in common.
#pragma once

#include "analysis/analysis.h"

typedef struct {
  const Write *first;
  const Write *telling;  // The first that makes a good example.
  int count;
  int operands;   // -1 if they differ.
  int distance;   // Between the two operands, or from a copy's source to it. 0 if they differ.
  int source;     // The buffer that all read, or -1.
  int address;    // A buffer that gave addresses, or -1.
  bool own_cell;  // Each thread writes the cell of its own number.
  bool in_place;  // Each copy keeps its index.
  bool alike;     // All write one value.
} WriteGroup;

// Padding is left out. With no such writes, it is zeroed.
WriteGroup write_group_of(const Analysis *analysis, const Row *row, WriteKind kind);
