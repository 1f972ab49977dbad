// A view of a run before it has a size: strips of cells from top to bottom, and wires between
// them. A strip names buffers and a step and holds no cells itself, so that a run of thousands of
// steps costs little; graph_slots looks up the ones that are in sight.
#pragma once

#include "figure/diagram/placement.h"
#include "options/figure.h"

typedef enum {
  STRIP_WRITTEN,
  STRIP_REPEATED,  // An earlier strip again, next to the step that reads it.
  STRIP_EXPECTED,  // The serial answer, under an output that differs from it.
} StripKind;

typedef struct {
  int buffer;
  const Placement *placement;
} StripBuffer;

enum { MAX_LAYERS = 4, NO_LANE = -1, LANE_COUNT = 3 };

typedef struct {
  StripKind kind;
  int step;          // The one that it is drawn with.
  int state_step;    // Its cells hold their values after this one.
  const Fold *fold;  // The closed one that it stands for, or NULL.
  int table_row;
  StripBuffer layers[MAX_LAYERS];  // A buffer, then those that only repeat it.
  int layer_count;
  int register_buffer;  // The register that its new values were computed in, or -1.
  int first_write, write_count;
  int first_wire, wire_count;  // Those that end on it, from left to right.
  bool is_straight;            // None of them bends.
  bool passes_table;           // Some squeeze past the rows of a table.
  bool joins_tables;           // Each cell takes from all over two tables.
  bool is_dense;               // Many go into each of many cells: they are drawn as one bus.
  bool is_only_bus;            // The same for a fold, whose wires say no more than the bus does.
  bool is_addressed;           // Data chose where some of them go, so they may cross.
} Strip;

typedef struct {
  int strip;
  float column;
} Position;

#define NOWHERE ((Position){-1, -1})

typedef struct {
  Position from;
  float to;
  ArrowKind kind;
  int write, source_write;
  int ordinal;       // Among the wires into its cell.
  int lane;          // In the gutter right of its source, to pass numbers on the way down.
  float tail, head;  // Where it leaves and enters: -1 is left of the middle, 1 right of it.
  bool quiet;        // It only carries a value straight down.
  int joins;         // An address ends on the wire of its value, which is this many further on.
} Wire;

// The cells of one block, or of one row of a table that is drawn on a single line.
typedef struct {
  int first_strip, last_strip;
  float first_column, last_column;
  int number;
  bool is_block;
  int launch;  // Of a block.
} CellGroup;

typedef struct {
  const Analysis *analysis;
  FigureView view;
  int columns, input_columns;
  ARRAY(Strip) strips;
  // For each step, and one more. Strips before step 0's are only there to be repeated.
  int *first_strip;
  const Fold *const *folds;  // For each step: the closed one that holds it, or NULL.
  Strip *passing;            // For each step inside one: see fold_strips.h.
  ARRAY(Wire) wires;
  ARRAY(CellGroup) groups;  // By first strip, then from left to right.
  Position *homes;          // For each write: where it first shows. The strip is -1 for nowhere.
  int *makers;              // For each write: itself, or the register's write that it is drawn for.
  bool uses_gutters;
  IntArray skips;           // The columns before which some strip leaves out cells, ascending.
  int64_t *column_indices;  // See graph_column_index; NULL where each is the column's number.
  const int
      *whole_columns;  // In an excerpt, the number that each column has in the whole; or NULL.
} Graph;

// Whether a position is that of cells which an excerpt leaves out.
static inline bool graph_hides(const Graph *graph, float column) {
  return graph->whole_columns && placement_is_gap(column);
}

typedef struct {
  Cell cell;
  float column;
  int write;   // -1 for an empty cell.
  bool fresh;  // This strip's step wrote it.
} StripCell;

typedef ARRAY(StripCell) StripCells;

// The index that the header gives a column, which is that of the first strip's cell; -1 for none.
static inline int64_t graph_column_index(const Graph *graph, int column) {
  return graph->column_indices ? graph->column_indices[column] : column;
}

// The serial answer is only values, so it is left out where cells show ranges or letters.
Graph *graph_new(Arena *arena, const Analysis *analysis, const FigureOptions *options);
// The same with only `columns` of its columns: see excerpt.h. Not for a tree or for tables.
Graph *graph_new_excerpt(Arena *arena, const Analysis *analysis, const FigureOptions *options,
                         int columns);
// Replaces `slots` with a strip's cells between two columns, at least `spacing` columns apart.
void graph_slots(Arena *arena, const Graph *graph, int strip, float low, float high, float spacing,
                 StripCells *slots);
// Whether a write was made by a strip's step, or by its fold.
static inline bool graph_is_new(const Strip *strip, const Write *write) {
  bool is_whole_fold = strip->fold && strip->step == strip->fold->last;
  return write->step <= strip->step &&
         write->step >= (is_whole_fold ? strip->fold->first : strip->step);
}

// The column of `cell` on a strip, or -1.
float graph_column(const Strip *strip, Cell cell);
// Where `cell` shows as it stands after `step`. The strip is -1 for nowhere.
Position graph_find(const Graph *graph, Cell cell, int step);
// Whether the new value in a column was only copied straight down, beside others being computed.
bool graph_is_carried(const Graph *graph, const Strip *strip, float column);
// The memory whose shape a strip's cells have. A tree's nodes are all round, like registers.
MemorySpace graph_space(const Graph *graph, const Strip *strip);
bool graph_shows_role(const Graph *graph, const Strip *strip, BufferRole role);
// Whether cells are left out just before a column of a strip, which may be one past the last.
bool graph_skips_to(const Graph *graph, const Strip *strip, int column);
// From writes that are lit to those drawn lit: a register that is drawn as the cell it was stored
// in lights that cell.
const bool *graph_light(Arena *arena, const Graph *graph, const bool *writes);

// The stages of graph_new that follow the strips and wires.
void wiring_center_tree(Arena *arena, Graph *graph);
void wiring_choose_ports(Graph *graph);
void groups_find(Arena *arena, Graph *graph);
void skips_find(Arena *arena, Graph *graph);
