// A wrong answer in a large run is easier to read in the smallest run that has one too.
#pragma once

#include "catalog/catalog.h"

typedef struct {
  int n;      // 0 if there is none.
  int block;  // Or the side of a tile; 0 if it is not to be given.
  bool is_tile;
} SmallerCase;

// For a run of `options` that left `trace`. There is none if it is right or readable already.
SmallerCase smaller_find(const RunOptions *options, const Trace *trace, Progress *progress);
// The options of that run, on generated numbers.
RunOptions smaller_options(const RunOptions *options, SmallerCase smaller);
const char *smaller_flags(Arena *arena, SmallerCase smaller);  // "-n 3 --block 2"
