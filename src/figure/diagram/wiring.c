// The finer points of wires: where each meets its cells, and the shape of a true tree.
#include <math.h>
#include <stdlib.h>

#include "figure/diagram/graph.h"

// In columns.
static const float GUTTER_OFFSET = 0.4F, LANE_OFFSET = 0.05F, NODE_DISTANCE = 0.6F;

enum { MOST_HEADS = 3, MOST_LOOSE_WIRES = 32, MOST_CENTERED_STRIPS = 128 };

static float approach(const Wire *wire) {
  return wire->from.column +
         (wire->lane == NO_LANE ? 0 : GUTTER_OFFSET + LANE_OFFSET * (float)wire->lane);
}

static int compare_wires(const void *left, const void *right) {
  const Wire *a = left, *b = right;
  if (a->to != b->to) return a->to < b->to ? -1 : 1;
  if (approach(a) != approach(b)) return approach(a) < approach(b) ? -1 : 1;
  return a->source_write - b->source_write;
}

static bool is_straight(const Wire *wire) {
  return approach(wire) == wire->to;
}

// An address that starts in its value's column would run beside that wire all the way.
static int join_addresses(Wire *wires, int count) {
  int joined = 0;
  for (int i = 0; count <= MOST_HEADS && i < count; i++)
    for (int other = 0; wires[i].kind == ARROW_ADDRESS && !wires[i].joins && other < count; other++)
      if (wires[other].kind != ARROW_ADDRESS && wires[other].from.column == wires[i].from.column &&
          wires[other].write == wires[i].write) {
        wires[i].joins = other - i;
        joined++;
      }
  return joined;
}

// Heads keep the order of their tails, so that wires into one cell never cross. More than a few
// share one head.
static void spread_heads(Wire *wires, int count) {
  int heads = count - join_addresses(wires, count);
  float head = -(float)(heads - 1) / 2;
  if (heads == 2 && count == 2 && is_straight(&wires[0]) != is_straight(&wires[1]))
    head = is_straight(&wires[0]) ? 0 : -1;
  for (int i = 0; i < count; i++) {
    Wire *wire = &wires[i];
    wire->ordinal = i;
    if (wire->joins) continue;
    wire->head = count <= MOST_HEADS ? head++ : wire->kind == ARROW_ADDRESS ? 1 : 0;
    wire->tail = is_straight(wire) ? wire->head : wire->to > approach(wire) ? 1 : -1;
  }
}

static void choose_ports(Graph *graph, Strip *strip, int place) {
  if (!strip->wire_count) return;
  Wire *wires = graph->wires.items + strip->first_wire;
  qsort(wires, (size_t)strip->wire_count, sizeof *wires, compare_wires);
  int targets = 0;
  for (int first = 0, end = 0; first < strip->wire_count; first = end, targets++) {
    while (end < strip->wire_count && wires[end].to == wires[first].to) end++;
    spread_heads(wires + first, end - first);
  }
  if (!graph->whole_columns && !strip->fold) targets = strip->write_count;
  strip->is_dense = strip->is_only_bus ||
                    (targets > MOST_HEADS && strip->wire_count >= 2 * MOST_HEADS * targets &&
                     (strip->wire_count > MOST_LOOSE_WIRES || graph->whole_columns));
  strip->is_straight = true;
  for (Wire *wire = wires; wire < wires + strip->wire_count; wire++) {
    strip->is_addressed |= wire->kind == ARROW_ADDRESS;
    int source = graph->analysis->writes.items[wire->source_write].cell.buffer;
    const Buffer *buffer = &graph->analysis->trace->buffers.items[source];
    strip->joins_tables |= buffer->role == ROLE_WITH && buffer->rows > 1;
    strip->passes_table |=
        wire->lane != NO_LANE && graph->strips.items[wire->from.strip].table_row >= 0;
    if (is_straight(wire)) continue;
    strip->is_straight = false;
    if (graph->view == VIEW_TREE || wire->from.strip < place - 1) wire->tail = 0;
  }
}

void wiring_choose_ports(Graph *graph) {
  for (int s = 0; s < graph->strips.count; s++) choose_ports(graph, &graph->strips.items[s], s);
  for (int step = 0; step < graph->analysis->steps.count; step++)
    choose_ports(graph, &graph->passing[step], graph->first_strip[step]);
}

static bool is_reduction(Arena *arena, const Graph *graph) {
  bool *used = ARENA_ARRAY(arena, bool, graph->analysis->writes.count);
  for (int i = 0; i < graph->wires.count; i++) {
    const Wire *wire = &graph->wires.items[i];
    if (used[wire->source_write] || wire->kind == ARROW_ADDRESS) return false;
    used[wire->source_write] = true;
  }
  return graph->analysis->trace->output.count == 1 && graph->strips.count <= MOST_CENTERED_STRIPS;
}

// A strip's cells by column, before and after they move.
typedef struct {
  const Placement *before;
  Placement *after;
} Move;

static float moved_column(const Move *moves, Position position) {
  const Move *move = &moves[position.strip];
  int at = placement_at(move->before, position.column);
  return at < 0 ? position.column : move->after->columns[at];
}

// Puts each node midway between its sources. False if nodes would then touch or change order.
static bool center_strip(Arena *arena, const Graph *graph, Move *moves, int strip_index) {
  const Strip *strip = &graph->strips.items[strip_index];
  const Placement *before = strip->layers[0].placement;
  Placement *after = placement_new(arena, before->count);
  int wire = strip->first_wire, end = wire + strip->wire_count;
  for (int i = 0; i < before->count; i++) {
    float sum = 0, count = 0;
    for (; wire < end && graph->wires.items[wire].to == before->columns[i]; wire++, count++)
      sum += moved_column(moves, graph->wires.items[wire].from);
    float column = count > 0 ? sum / count : before->columns[i];
    if (strip->kind == STRIP_EXPECTED)
      column = moved_column(moves, (Position){strip_index - 1, column});
    if (i > 0 && column < after->columns[i - 1] + 1) return false;
    placement_add(after, before->indices[i], column);
  }
  moves[strip_index] = (Move){before, after};
  return true;
}

static bool has_clear_way(const Graph *graph, const Move *moves, int strip_index) {
  const Strip *strip = &graph->strips.items[strip_index];
  for (int i = 0; i < strip->wire_count; i++) {
    Position from = graph->wires.items[strip->first_wire + i].from;
    float column = moved_column(moves, from);
    for (int between = from.strip + 1; between < strip_index; between++) {
      const Placement *nodes = moves[between].after;
      int at = placement_seek(nodes, column - NODE_DISTANCE);
      if (at < nodes->count && nodes->columns[at] < column + NODE_DISTANCE) return false;
    }
  }
  return true;
}

static void apply_moves(Arena *arena, Graph *graph, const Move *moves) {
  for (int w = 0; w < graph->analysis->writes.count; w++)
    if (graph->homes[w].strip >= 0) graph->homes[w].column = moved_column(moves, graph->homes[w]);
  for (int s = 0; s < graph->strips.count; s++) {
    Strip *strip = &graph->strips.items[s];
    for (int i = 0; i < strip->wire_count; i++) {
      Wire *wire = &graph->wires.items[strip->first_wire + i];
      wire->from.column = moved_column(moves, wire->from);
      wire->to = moved_column(moves, (Position){s, wire->to});
    }
    for (int layer = 0; layer < strip->layer_count; layer++) {
      const Placement *old = strip->layers[layer].placement;
      Placement *moved = placement_new(arena, old->count);
      for (int i = 0; i < old->count; i++)
        placement_add(moved, old->indices[i], moved_column(moves, (Position){s, old->columns[i]}));
      strip->layers[layer].placement = moved;
    }
  }
}

void wiring_center_tree(Arena *arena, Graph *graph) {
  if (graph->uses_gutters || !is_reduction(arena, graph)) return;
  Move *moves = ARENA_ARRAY(arena, Move, graph->strips.count);
  for (int s = 0; s < graph->strips.count; s++)
    if (!center_strip(arena, graph, moves, s) || !has_clear_way(graph, moves, s)) return;
  apply_moves(arena, graph, moves);
}
