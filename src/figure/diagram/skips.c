// Only some cells of a large array are in a trace. The columns say which, and stand apart where
// cells are left out.
#include <math.h>

#include "figure/diagram/drawing.h"

static const float NARROWEST_MARKED_GAP = 5;

static const Buffer *buffer_of(const Graph *graph, const Strip *strip) {
  return &graph->analysis->trace->buffers.items[strip->layers[0].buffer];
}

// Whether cells are left out before the one at position `at` of a strip.
static bool skips_to(const Graph *graph, const Strip *strip, int at) {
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
      skipped[(int)placement->columns[at]] |= skips_to(graph, strip, at);
  }
  for (int column = 1; column < graph->columns; column++)
    if (skipped[column]) ARRAY_PUSH(arena, graph->skips, column);
}

void skips_draw(const Drawing *drawing, int strip_index) {
  const Diagram *diagram = drawing->diagram;
  const Strip *strip = drawing_strip(drawing, strip_index);
  for (int i = 0; i < drawing->graph->skips.count; i++) {
    float column = (float)drawing->graph->skips.items[i];
    if (column < drawing->view.low_column || column > drawing->view.high_column) continue;
    float right = viewport_x(&drawing->view, column), left = viewport_x(&drawing->view, column - 1);
    float room = right - left - diagram->cell_width;
    if (room < NARROWEST_MARKED_GAP ||
        !skips_to(drawing->graph, strip, placement_at(strip->layers[0].placement, column)))
      continue;
    float pitch = fminf(0.24F * room, 0.45F * diagram->label_size), size = 0.55F * pitch;
    float y = viewport_top(&drawing->view, strip_index) + (diagram->cell_height - size) / 2;
    for (int dot = -1; dot <= 1; dot++)
      scene_ellipse(drawing->scene,
                    (Rect){(left + right - size) / 2 + (float)dot * pitch, y, size, size},
                    drawing->theme->text_muted, NO_STROKE);
  }
}
