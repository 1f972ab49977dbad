// Arrays that grow in an arena. A zeroed one is empty. Growing moves the items.
#pragma once

#include "base/arena.h"

// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot be put in parentheses.
#define ARRAY(Type)      \
  struct {               \
    Type *items;         \
    int count, capacity; \
  }
// NOLINTEND(bugprone-macro-parentheses)

typedef ARRAY(int) IntArray;

void *array_reserve(Arena *arena, void *items, int *capacity, int wanted, size_t item_size)
    __attribute__((returns_nonnull));

#define ARRAY_RESERVE(arena, array, wanted) \
  ((array).items =                          \
       array_reserve(arena, (array).items, &(array).capacity, wanted, sizeof *(array).items))

#define ARRAY_PUSH(arena, array, ...)                        \
  do {                                                       \
    if (!(array).items || (array).count == (array).capacity) \
      ARRAY_RESERVE(arena, array, (array).count + 1);        \
    (array).items[(array).count] = (__VA_ARGS__);            \
    (array).count++;                                         \
  } while (0)

#define ARRAY_LAST(array) ((array).items[(array).count - 1])
#define COUNT_OF(fixed_array) ((int)(sizeof(fixed_array) / sizeof *(fixed_array)))
