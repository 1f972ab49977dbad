// Finds the cells that belong together: each block's, over the strips of one launch, and each
// row's in a table that is too tall to stack.
#include <math.h>

#include "figure/diagram/graph.h"

static const Buffer *buffer_of(const Graph *graph, StripBuffer layer) {
  return &graph->analysis->trace->buffers.items[layer.buffer];
}

// The launch of several blocks whose own memory a strip shows, or -1.
static int blocked_launch(const Graph *graph, int strip_index) {
  const Strip *strip = &graph->strips.items[strip_index];
  // The few values that a fold leaves stand under those they came from, in any block.
  if (strip->fold && strip->layers[0].placement->count < graph->input_columns) return -1;
  for (int layer = 0; layer < strip->layer_count; layer++) {
    const Buffer *buffer = buffer_of(graph, strip->layers[layer]);
    if (buffer->block_length &&
        launch_has_several_blocks(&graph->analysis->trace->launches.items[buffer->launch]))
      return buffer->launch;
  }
  return -1;
}

static void widen(CellGroup *group, float column) {
  group->first_column = fminf(group->first_column, column);
  group->last_column = fmaxf(group->last_column, column);
}

static void widen_blocks(const Graph *graph, const Strip *strip, int launch, CellGroup *blocks) {
  for (int i = 0; i < strip->layer_count; i++) {
    const Buffer *buffer = buffer_of(graph, strip->layers[i]);
    const Placement *placement = strip->layers[i].placement;
    for (int at = 0; buffer->launch == launch && buffer->block_length && at < placement->count;
         at++)
      widen(&blocks[placement->indices[at] / buffer->block_length], placement->columns[at]);
  }
}

// Keeps the groups that have cells, and none at all if they would overlap or are single cells.
static void add_groups(Arena *arena, Graph *graph, const CellGroup *groups, int count) {
  int before = graph->groups.count;
  bool has_several_cells = false;
  for (int i = 0; i < count; i++)
    has_several_cells |= groups[i].last_column > groups[i].first_column;
  if (!has_several_cells) return;
  for (int i = 0; i < count; i++) {
    if (groups[i].last_column < 0) continue;
    if (graph->groups.count > before &&
        groups[i].first_column <= ARRAY_LAST(graph->groups).last_column) {
      graph->groups.count = before;
      return;
    }
    ARRAY_PUSH(arena, graph->groups, groups[i]);
  }
}

static CellGroup *empty_groups(Arena *arena, int count, int first, int last, int launch) {
  CellGroup *groups = ARENA_ARRAY(arena, CellGroup, count);
  for (int i = 0; i < count; i++)
    groups[i] = (CellGroup){first, last, INFINITY, -1, i, launch >= 0, launch};
  return groups;
}

static void group_table_rows(Arena *arena, Graph *graph, int strip_index) {
  const Strip *strip = &graph->strips.items[strip_index];
  const Buffer *buffer = buffer_of(graph, strip->layers[0]);
  if (buffer->rows < 2 || strip->table_row >= 0 || !buffer->row_starts) return;
  if (graph->view == VIEW_ROWS && strip->kind == STRIP_REPEATED) return;
  CellGroup *rows = empty_groups(arena, buffer->rows, strip_index, strip_index, -1);
  for (int row = 0; row < buffer->rows; row++) {
    int first = buffer->row_starts[row], last = buffer->row_starts[row + 1] - 1;
    if (last < first) continue;
    widen(&rows[row], placement_column(strip->layers[0].placement, first));
    widen(&rows[row], placement_column(strip->layers[0].placement, last));
  }
  add_groups(arena, graph, rows, buffer->rows);
}

static bool continues_launch(const Graph *graph, int strip, int launch) {
  if (strip == graph->strips.count || blocked_launch(graph, strip) != launch) return false;
  return graph->view != VIEW_STEP ||
         graph->strips.items[strip].step == graph->strips.items[strip - 1].step;
}

void groups_find(Arena *arena, Graph *graph) {
  for (int first = graph->first_strip[0], end; first < graph->strips.count; first = end) {
    int launch = blocked_launch(graph, first);
    end = first + 1;
    if (launch < 0) {
      group_table_rows(arena, graph, first);
      continue;
    }
    while (continues_launch(graph, end, launch)) end++;
    int count = graph->analysis->trace->launches.items[launch].blocks;
    CellGroup *blocks = empty_groups(arena, count, first, end - 1, launch);
    for (int s = first; s < end; s++) widen_blocks(graph, &graph->strips.items[s], launch, blocks);
    add_groups(arena, graph, blocks, count);
  }
}
