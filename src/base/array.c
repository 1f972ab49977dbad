#include "base/array.h"

#include <assert.h>

void *array_reserve(Arena *arena, void *items, int *capacity, int wanted, size_t item_size) {
  assert(wanted >= 0);
  if (items && wanted <= *capacity) return items;
  int larger = *capacity ? *capacity * 2 : 8;
  if (larger < wanted) larger = wanted;
  items = arena_grow(arena, items, (size_t)*capacity * item_size, (size_t)larger * item_size);
  *capacity = larger;
  return items;
}
