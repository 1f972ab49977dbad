// Only some cells of a large array are in a trace. The columns say which, and stand apart where
// cells are left out.
#include "figure/diagram/graph.h"

static const Buffer *buffer_of(const Graph *graph, const Strip *strip) {
  return &graph->analysis->trace->buffers.items[strip->layers[0].buffer];
}

// Whether an excerpt has cut cells out of a strip just before a column.
static bool is_cut_before(const Graph *graph, const Placement *placement, int column) {
  int next = placement->whole ? graph->whole_columns[column - 1] + 1 : 0;
  return placement->whole && next < placement->whole->count &&
         placement_is_gap(placement->new_columns[next]);
}

bool graph_skips_to(const Graph *graph, const Strip *strip, int column) {
  const Placement *placement = strip->layers[0].placement;
  const int *indices = placement->indices;
  const Buffer *buffer = buffer_of(graph, strip);
  int at = placement_at(placement, (float)column);
  int last = placement->count - 1;
  bool goes_on = buffer->indices && !buffer->block_length && last >= 0 &&
                 placement->columns[last] == (float)(column - 1) &&
                 buffer_true_index(buffer, indices[last]) + 1 < buffer->whole_length;
  return goes_on || is_cut_before(graph, placement, column) ||
         (buffer->indices && at > 0 &&
          buffer_true_index(buffer, indices[at]) - buffer_true_index(buffer, indices[at - 1]) >
              indices[at] - indices[at - 1]);
}

static void number_columns(Arena *arena, Graph *graph) {
  const Strip *top = &graph->strips.items[graph->first_strip[0]];
  const Buffer *buffer = buffer_of(graph, top);
  bool has_own = buffer->indices && !buffer->block_length && buffer->length > 0 &&
                 buffer->indices[buffer->length - 1] != buffer->length - 1;
  if (!has_own && !graph->whole_columns) return;
  const Placement *placement = top->layers[0].placement;
  graph->column_indices = ARENA_ARRAY(arena, int64_t, graph->columns);
  for (int column = 0; column < graph->columns; column++) {
    int at = placement_at(placement, (float)column);
    graph->column_indices[column] = !has_own ? graph->whole_columns[column]
                                    : at < 0 ? -1
                                             : buffer_true_index(buffer, placement->indices[at]);
  }
}

void skips_find(Arena *arena, Graph *graph) {
  if (graph->first_strip[0] == graph->strips.count) return;
  number_columns(arena, graph);
  bool *skipped = ARENA_ARRAY(arena, bool, graph->columns + 1);
  const Placement **seen =
      ARENA_ARRAY(arena, const Placement *, graph->analysis->trace->buffers.count);
  for (int s = graph->first_strip[0]; s < graph->strips.count; s++) {
    const Strip *strip = &graph->strips.items[s];
    const Placement *placement = strip->layers[0].placement;
    if ((!buffer_of(graph, strip)->indices && !placement->whole) ||
        seen[strip->layers[0].buffer] == placement)
      continue;
    seen[strip->layers[0].buffer] = placement;
    for (int column = 1; column <= graph->columns; column++)
      skipped[column] |= graph_skips_to(graph, strip, column);
  }
  for (int column = 1; column <= graph->columns; column++)
    if (skipped[column]) ARRAY_PUSH(arena, graph->skips, column);
}
