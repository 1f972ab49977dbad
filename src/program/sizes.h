// Which of a program's constants size its blocks, grids and arrays, and smaller values for them.
#pragma once

#include "base/platform/filesystem.h"
#include "program/constants.h"
#include "trace/trace.h"

enum { AS_WRITTEN = 0 };  // For a rung's block.

// A case to try: the threads along a block's side, and how many blocks the shortest length fills.
typedef struct {
  int block, blocks;
} Rung;

// A constant is known by its value: it is a side of a block, of a grid or of an array.
typedef struct {
  ConstantArray blocks, grids, lengths, all;
  int64_t widest_block;  // As launched, whether or not a constant gives it.
  int64_t longest;
} Sizes;

Sizes sizes_of(Arena *arena, const Trace *trace, NameArray arguments);
// The whole numbers among a program's arguments. Their `start` is their place in the list.
ConstantArray sizes_in_arguments(Arena *arena, NameArray arguments);
// Those of `constants` that have a size's value, with the smaller one.
ConstantArray sizes_shrunk(Arena *arena, ConstantArray constants, const Sizes *sizes, Rung rung,
                           bool only_longest);
