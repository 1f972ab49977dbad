// A thread's own memory. A place in it is counted from the start of its lane's stack.
#pragma once

#include "interpreter/running.h"

void local_reserve(Warp *warp, int size);
void local_free(Warp *warp);
// Where the address is, or -1 if these bytes are not all within its variable. `placed` is that
// variable, or NULL.
int local_find(const WarpStep *step, uint64_t address, int size, const PlacedLocal **placed);
// A load or a store by the first of `lanes`, and by all that have its address, which it returns.
uint32_t local_access(const WarpStep *step, uint32_t lanes, const uint64_t *addresses);
Held local_read(const WarpStep *step, uint32_t lane, int place, int size);
void local_write(Warp *warp, uint32_t lane, int place, int size, Held held);
void local_copy(Warp *warp, uint32_t lane, int to, int from, int size);
void local_fill(Warp *warp, uint32_t lane, int place, int size, const void *bytes);  // NULL unsets.

static inline size_t local_index(const Warp *warp, uint32_t lane, int place) {
  return (size_t)warp->stack_size * lane + (size_t)place;
}
