// Looking cells up on a graph.
#include <math.h>

#include "figure/diagram/graph.h"

static bool is_covered(const Strip *strip, int layer, float column) {
  for (int above = 0; above < layer; above++)
    if (placement_at(strip->layers[above].placement, column) >= 0) return true;
  return false;
}

void graph_slots(Arena *arena, const Graph *graph, int strip_index, float low, float high,
                 float spacing, StripCells *slots) {
  const Strip *strip = &graph->strips.items[strip_index];
  slots->count = 0;
  for (int layer = 0; layer < strip->layer_count; layer++) {
    const Placement *placement = strip->layers[layer].placement;
    int i = placement_seek(placement, low);
    while (i < placement->count && placement->columns[i] <= high) {
      StripCell slot = {.cell = {strip->layers[layer].buffer, placement->indices[i]},
                        .column = placement->columns[i]};
      while (i < placement->count && placement->columns[i] < slot.column + fmaxf(spacing, 0.5F))
        i++;
      if (is_covered(strip, layer, slot.column)) continue;
      slot.write = analysis_write_at(graph->analysis, slot.cell, strip->state_step);
      if (slot.write >= 0 && strip->kind == STRIP_WRITTEN) {
        const Write *write = &graph->analysis->writes.items[slot.write];
        bool is_copy_of_older = layer > 0 && write->source_count > 0;
        slot.fresh = graph_is_new(strip, write) && !is_copy_of_older;
      }
      ARRAY_PUSH(arena, *slots, slot);
    }
  }
}

float graph_column(const Strip *strip, Cell cell) {
  for (int layer = 0; layer < strip->layer_count; layer++)
    if (strip->layers[layer].buffer == cell.buffer)
      return placement_column(strip->layers[layer].placement, cell.index);
  return -1;
}

Position graph_find(const Graph *graph, Cell cell, int step) {
  const Analysis *analysis = graph->analysis;
  const Trace *trace = analysis->trace;
  if (step < 0 || step >= analysis->steps.count || cell.buffer < 0 ||
      cell.buffer >= trace->buffers.count || cell.index < 0 ||
      cell.index >= trace->buffers.items[cell.buffer].length)
    return NOWHERE;
  int write = analysis_write_at(analysis, cell, step);
  Position home = write < 0 ? NOWHERE : graph->homes[write];
  int first = home.strip > graph->first_strip[0] ? home.strip : graph->first_strip[0];
  for (int s = graph->first_strip[step + 1] - 1; s >= first; s--) {
    const Strip *strip = &graph->strips.items[s];
    float column = strip->kind == STRIP_EXPECTED ? -1 : graph_column(strip, cell);
    if (column >= 0) return (Position){s, column};
  }
  bool is_shown = home.strip >= graph->first_strip[0] && home.strip < graph->first_strip[step + 1];
  return is_shown ? home : NOWHERE;
}

bool graph_shows_role(const Graph *graph, const Strip *strip, BufferRole role) {
  for (int layer = 0; layer < strip->layer_count; layer++)
    if (graph->analysis->trace->buffers.items[strip->layers[layer].buffer].role == role)
      return true;
  return false;
}

bool graph_is_carried(const Graph *graph, const Strip *strip, float column) {
  int low = strip->first_wire, high = low + strip->wire_count;
  while (low < high) {
    const Wire *middle = &graph->wires.items[(low + high) / 2];
    if (middle->to == column) return middle->quiet;
    if (middle->to < column)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;
  }
  return false;
}

MemorySpace graph_space(const Graph *graph, const Strip *strip) {
  if (graph->view == VIEW_TREE) return SPACE_REGISTER;
  return graph->analysis->trace->buffers.items[strip->layers[0].buffer].space;
}

const bool *graph_light(Arena *arena, const Graph *graph, const bool *writes) {
  int count = graph->analysis->writes.count;
  bool *lit = arena_copy(arena, writes, (size_t)count * sizeof(bool));
  for (int w = 0; w < count; w++) lit[w] |= lit[graph->makers[w]];
  return lit;
}
