// Positions sorted by a small key, in linear time, keeping their order within each group.
#pragma once

#include "base/arena.h"

// Group g is members[starts[g]] up to members[starts[g + 1]].
typedef struct {
  int *members, *starts;
} Grouping;

// Groups the positions from `first` up to `end`. `keys[i]`, from 0 to `groups` - 1, is the group of
// position `first + i`.
Grouping grouping_of(Arena *arena, const int *keys, int first, int end, int groups);
