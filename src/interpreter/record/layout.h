// An array as it is drawn: which of its elements are kept, and a buffer for each field.
#pragma once

#include "interpreter/state.h"

enum { MOST_FIELDS = 8 };

typedef struct {
  Value value;
  bool is_stale;    // Something that is not drawn may have changed it,
  int writer;       // in this activity, counted from 1.
  bool is_garbage;  // A drawn thread stored a value that was never set.
  int seen_in;      // The last activity whose events used it, counted from 1.
  uint32_t store;   // In the trace.
} CellState;

typedef struct {
  const Area *area;
  int64_t stride, whole;  // The bytes of an element, and how many there are.
  TypeLeaf leaves[MOST_FIELDS];
  int leaf_count;
  ARRAY(int64_t) kept;
  int64_t recent[256];  // Some that are kept already, each plus one.
  bool keeps_all;
  int period, length;       // Cells of a field in one block, and in all.
  int buffer, host_buffer;  // Of the first field. The second is 0 until it is copied back.
  CellState *cells;
} Layout;

typedef struct {
  Layout *layout;
  int leaf, index;
} DrawnCell;

Layout *layout_new(Arena *arena, const Area *area);
// Keeps the elements that hold these bytes, or the nearest if they are outside.
void layout_keep(Arena *arena, Layout *layout, int64_t offset, int size);
// Adds its buffers to the trace. `launch` is -1 for a global array.
void layout_finish(Arena *arena, Layout *layout, Trace *trace, int launch, int blocks);
// The kept cells that hold any of these bytes. `cells` has room for eight.
int layout_find(Layout *layout, int block, int64_t offset, int size, DrawnCell *cells);
int64_t layout_element_at(const Layout *layout, int64_t offset);

int64_t drawn_offset(DrawnCell cell);
// The cell's value once these bytes are written over `old`.
Value drawn_spliced(DrawnCell cell, Value old, int64_t offset, int size, uint64_t bits);

static inline CellState *drawn_state(DrawnCell cell) {
  return &cell.layout->cells[cell.leaf * cell.layout->length + cell.index];
}

static inline Cell drawn_place(DrawnCell cell) {
  return (Cell){cell.layout->buffer + cell.leaf, cell.index};
}

static inline ValueType drawn_type(DrawnCell cell) {
  return cell.layout->leaves[cell.leaf].number;
}
