#include "base/grouping.h"

#include <assert.h>

Grouping grouping_of(Arena *arena, const int *keys, int first, int end, int groups) {
  int *members = ARENA_ARRAY(arena, int, end - first),
      *starts = ARENA_ARRAY(arena, int, groups + 2);
  // Counted two places on, so that placing the members moves each start to where it belongs.
  for (int i = 0; i < end - first; i++) {
    assert(keys[i] >= 0 && keys[i] < groups);
    starts[keys[i] + 2]++;
  }
  for (int group = 0; group < groups; group++) starts[group + 2] += starts[group + 1];
  for (int i = 0; i < end - first; i++) members[starts[keys[i] + 1]++] = first + i;
  return (Grouping){members, starts};
}
