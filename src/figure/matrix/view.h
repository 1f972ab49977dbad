// What is in sight at one step and pan: whose block it is, and which cell is where.
#pragma once

#include "figure/matrix/arrangement.h"
#include "figure/overlay.h"

// Rows or columns: `count` from `first` at full size, between thin slices that hold all the rest.
typedef struct {
  int64_t length, first;
  int before, count, after;
  float start, pitch, slice;
} MatrixAxis;

// Each kind of region is outlined where its number changes.
typedef enum {
  REGION_OWNER,   // The block that writes it.
  REGION_BLOCK,   // What the chosen block writes, or takes into shared memory.
  REGION_SECTOR,  // Of those that the chosen warp's request moves.
  REGION_THREAD,  // What goes into the chosen thread's result.
  REGION_KINDS
} RegionKind;

// The place of one cell or, in a slice, of many.
typedef struct {
  Cell cell;  // NO_CELL where the record has none.
  int write;  // What it shows, which may be its partner's; -1 for nothing.
  int reads;
  int regions[REGION_KINDS];  // 0 for none.
  bool is_operand;            // The chosen thread reads it in this step.
  bool is_leaving;            // The chosen block copies it into a tile in this step.
  bool is_requested;          // By the chosen thread's warp.
} MatrixSlot;

typedef struct {
  const MatrixPanel *panel;
  PanelBox box;  // Moved by the pan.
  int buffer, first_cell, cell_count;
  MatrixAxis rows, columns;
  MatrixSlot *slots;
  // Set by lighting.
  int fewest_reads, most_reads;
  int request;  // An event of the request that is shown, or 0.
} PanelView;

typedef struct {
  const MatrixLayout *layout;
  const MatrixModel *model;
  const Analysis *analysis;
  const FigureOptions *options;
  int step;
  int shown_step;  // The one before, while the step's values are on their way.
  int launch, block;
  int seed;  // The event whose thread is chosen, or 0.
  Point pan;
  Rect frame;
  PanelView panels[MATRIX_MOST_PANELS];
} MatrixView;

MatrixView *matrix_view_new(Arena *arena, const MatrixLayout *layout, const FigureOptions *options);
// The store that gives a cell the value in sight or, failing that, its next; 0 if no thread does.
int matrix_view_store_of(const MatrixView *view, Cell cell);
bool matrix_view_is_own_block(const MatrixView *view, int event);
// The panel that has a cell or its partner in sight, and its place there. NULL if none does.
const PanelView *matrix_view_find(const MatrixView *view, Cell cell, GridPlace *place);

static inline int matrix_axis_slots(const MatrixAxis *axis) {
  return axis->before + axis->count + axis->after;
}

static inline bool matrix_axis_is_detail(const MatrixAxis *axis, int slot) {
  return slot >= axis->before && slot < axis->before + axis->count;
}

int matrix_axis_slot(const MatrixAxis *axis, int64_t index);
float matrix_axis_edge(const MatrixAxis *axis, int slot);

static inline MatrixSlot *matrix_slot(const PanelView *panel, int row, int column) {
  return &panel->slots[row * matrix_axis_slots(&panel->columns) + column];
}

MatrixSlot *matrix_slot_at(const PanelView *panel, GridPlace place);
Rect matrix_slot_rect(const PanelView *panel, int row, int column);
// A place out of bounds is in a row of its own, above or below.
Rect matrix_place_rect(const PanelView *panel, GridPlace place);
bool matrix_place_is_detail(const PanelView *panel, GridPlace place);
