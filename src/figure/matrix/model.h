// What a matrix figure has, whatever its size or step: a panel for each array that kernels use.
#pragma once

#include "analysis/analysis.h"
#include "options/figure.h"

enum { MATRIX_MOST_PANELS = 10 };

// Shared arrays of one name and shape, in several launches, take turns in one panel.
typedef struct {
  const Buffer *buffer;  // The first of them.
  BufferShape shape;
  // Those that are drawn at full size. The rest of a large matrix is squeezed in around them.
  int detail_rows, detail_columns;
  int margin;  // The room for the rest, in cells.

  IntArray accesses;  // Kernels' loads and stores, as events in the order of the steps.
  bool is_tile;       // Shared, and filled from a matrix in global memory.
  bool is_result;     // A matrix in global memory that kernels write.
  bool has_heat;      // Its colours say how often each cell was read.
  // The most times that any cell was read, itself or through its copies in shared memory. So a
  // tiled kernel has the same scale of heat as the plain one.
  int most_uses;
  bool is_read_unevenly;
  bool strays_above, strays_below;  // Some accesses are out of bounds.
} MatrixPanel;

typedef struct {
  const Analysis *analysis;
  MatrixPanel panels[MATRIX_MOST_PANELS];  // In the order in which the data flows.
  int panel_count;
  int *panel_of;  // For each buffer; -1 for one that is not drawn.
  // A register is drawn in the cell that its thread ends by writing. For each cell of the run, the
  // other of such a pair, or NO_CELL.
  Cell *partners;
  int *seeds;  // For each launch, the event whose thread is lit until the user picks one, or 0.
  bool has_registers;  // In such pairs.
  bool only_moves;     // Nothing is computed, so it is sectors and banks that matter.
} MatrixModel;

// Whether the run has arrays to draw; with `all`, whether there is room for every one.
bool matrix_model_fits(const Analysis *analysis, bool all);
MatrixModel *matrix_model_new(Arena *arena, const Analysis *analysis, const FigureOptions *options);

GridPlace matrix_place_of(const MatrixModel *model, Cell cell);
// Of an access, which may be out of bounds.
GridPlace matrix_place_of_event(const MatrixModel *model, const Event *event);
Cell matrix_partner(const MatrixModel *model, Cell cell);
// The launch that an event is in.
int matrix_launch_of(const MatrixModel *model, int event);
// What the thread of `event` is working towards: its last store to global memory or, if the record
// ends before that, its last operation.
int matrix_goal_of(const MatrixModel *model, int event);

// The room, in cells, for `rest` rows or columns that are not in detail.
static inline int matrix_margin(const MatrixPanel *panel, int64_t rest) {
  return rest < panel->margin ? (int)rest : panel->margin;
}

static inline const Event *matrix_event(const MatrixModel *model, int id) {
  return &model->analysis->trace->events.items[id];
}

static inline const Buffer *matrix_buffer(const MatrixModel *model, int index) {
  return &model->analysis->trace->buffers.items[index];
}
