// Where something is: in the source, in a buffer or in a grid.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// A line of one of Trace.sources. Line 0 is nowhere.
typedef struct {
  int source, line;
} SourceLine;

static inline bool lines_equal(SourceLine a, SourceLine b) {
  return a.source == b.source && a.line == b.line;
}

typedef struct {
  int buffer, index;
} Cell;

#define NO_CELL ((Cell){-1, 0})

static inline bool cells_equal(Cell a, Cell b) {
  return a.buffer == b.buffer && a.index == b.index;
}

typedef struct {
  uint32_t x, y, z;
} Dim3;

static inline int64_t dim3_count(Dim3 size) {
  return (int64_t)size.x * size.y * size.z;
}

// The coordinates of the thread or block with this number, where x runs fastest.
static inline Dim3 dim3_at(Dim3 size, int64_t number) {
  return (Dim3){(uint32_t)(number % size.x), (uint32_t)(number / size.x % size.y),
                (uint32_t)(number / size.x / size.y)};
}
