// The rows and columns of each buffer: as declared or, for a program's flat array, as its threads
// index it.
#pragma once

#include "trace/trace.h"

// Of one block's cells, if the buffer is shared. A list has one row. The last row may be short, and
// in a table any may be.
typedef struct {
  int64_t rows, columns;
  bool is_inferred;
} BufferShape;

typedef struct {
  int64_t row, column;
} GridPlace;

// One for each buffer. `*is_2d` says whether the run is best seen as matrices.
BufferShape *shapes_of(Arena *arena, const Trace *trace, bool *is_2d);
BufferShape shape_with_width(const Buffer *buffer, int64_t columns);
// Of an index as the source has it. One that is out of bounds is above or below the rows.
GridPlace shape_place(const Buffer *buffer, BufferShape shape, int64_t index);

static inline bool shape_is_matrix(BufferShape shape) {
  return shape.rows > 1 && shape.columns > 1;
}
