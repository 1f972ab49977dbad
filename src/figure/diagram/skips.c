// Only some cells of a large array are in a trace. The columns say which, and stand apart where
// cells are left out.
#include "figure/diagram/graph.h"

static const Buffer *buffer_of(const Graph *graph, const Strip *strip) {
  return &graph->analysis->trace->buffers.items[strip->layers[0].buffer];
}

bool graph_skips_to(const Graph *graph, const Strip *strip, int at) {
  const int *indices = strip->layers[0].placement->indices;
  const Buffer *buffer = buffer_of(graph, strip);
  return buffer->indices && at > 0 &&
         buffer_true_index(buffer, indices[at]) - buffer_true_index(buffer, indices[at - 1]) >
             indices[at] - indices[at - 1];
}

static void number_columns(Arena *arena, Graph *graph) {
  const Strip *top = &graph->strips.items[graph->first_strip[0]];
  const Buffer *buffer = buffer_of(graph, top);
  if (!buffer->indices || buffer->block_length) return;
  const Placement *placement = top->layers[0].placement;
  graph->column_indices = ARENA_ARRAY(arena, int64_t, graph->columns);
  for (int column = 0; column < graph->columns; column++) {
    int at = placement_at(placement, (float)column);
    graph->column_indices[column] = at < 0 ? -1 : buffer_true_index(buffer, placement->indices[at]);
  }
}

void skips_find(Arena *arena, Graph *graph) {
  if (graph->first_strip[0] == graph->strips.count) return;
  number_columns(arena, graph);
  bool *skipped = ARENA_ARRAY(arena, bool, graph->columns);
  const Placement **seen =
      ARENA_ARRAY(arena, const Placement *, graph->analysis->trace->buffers.count);
  for (int s = graph->first_strip[0]; s < graph->strips.count; s++) {
    const Strip *strip = &graph->strips.items[s];
    const Placement *placement = strip->layers[0].placement;
    if (!buffer_of(graph, strip)->indices || seen[strip->layers[0].buffer] == placement) continue;
    seen[strip->layers[0].buffer] = placement;
    for (int at = 1; at < placement->count; at++)
      skipped[(int)placement->columns[at]] |= graph_skips_to(graph, strip, at);
  }
  for (int column = 1; column < graph->columns; column++)
    if (skipped[column]) ARRAY_PUSH(arena, graph->skips, column);
}
