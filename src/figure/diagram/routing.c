#include "figure/diagram/routing.h"

#include <assert.h>

#include "base/integers.h"

enum {
  MOST_REPEATS = 32,
  FEWEST_WIRES_TO_REPEAT = 3,
  MOST_STRIPS_TO_PASS = 3,
  MOST_ROWS_TO_KEEP = 4
};

void routing_note_layer(Builder *builder, int strip_index, StripBuffer layer) {
  const Strip *strip = &builder->graph->strips.items[strip_index];
  *latest_of(builder, layer.buffer, strip->table_row) = strip_index + 1;
  const int *first_steps = builder->first_steps[layer.buffer];
  for (int i = 0; i < layer.placement->count; i++) {
    int first = first_steps[layer.placement->indices[i]];
    int *occupied = &builder->occupied[(int)layer.placement->columns[i]];
    if (first && first <= strip->state_step + 1) *occupied = int_max(*occupied, strip_index);
  }
}

int routing_add_strip(Builder *builder, Strip strip) {
  int index = builder->graph->strips.count;
  ARRAY_PUSH(builder->arena, builder->graph->strips, strip);
  for (int i = 0; i < strip.layer_count; i++) routing_note_layer(builder, index, strip.layers[i]);
  return index;
}

// The first strip that a wire into the current step can come from.
static int first_reachable(const Builder *builder) {
  return builder->graph->first_strip[builder->graph->view == VIEW_STEP ? builder->step : 0];
}

// In a race, a step may read an older value than the lowest strip of its buffer shows. A page has
// no way back to that value's home, so it is sought among the page's other strips too.
Position routing_position(const Builder *builder, int write) {
  if (write < 0) return NOWHERE;
  Position home = builder->graph->homes[write];
  if (builder->graph->view == VIEW_TREE) return home;
  Cell cell = write_at(builder, write)->cell;
  int row = placement_table_row(buffer_at(builder, cell.buffer), cell.index);
  int latest = *latest_of(builder, cell.buffer, row) - 1;
  int last_tried =
      builder->graph->view == VIEW_STEP ? int_min(first_reachable(builder), latest) : latest;
  for (int s = latest; s >= last_tried && s > home.strip; s--) {
    const Strip *strip = &builder->graph->strips.items[s];
    float column = graph_column(strip, cell);
    if (column >= 0 && analysis_write_at(builder->analysis, cell, strip->state_step) == write)
      return (Position){s, column};
  }
  return home;
}

static bool is_blocked(const Builder *builder, Position from) {
  return !graph_hides(builder->graph, from.column) &&
         builder->occupied[(int)from.column] > from.strip;
}

typedef struct {
  int strip, buffer, blocked;
  bool gives_values;
} Need;

typedef struct {
  Need items[MOST_REPEATS];
  int count;
} Needs;

static Need *need_for(Needs *needs, int strip, int buffer) {
  for (int i = 0; i < needs->count; i++)
    if (needs->items[i].strip == strip && needs->items[i].buffer == buffer) return &needs->items[i];
  if (strip < 0 || needs->count == MOST_REPEATS) return NULL;
  needs->items[needs->count] = (Need){.strip = strip, .buffer = buffer};
  return &needs->items[needs->count++];
}

static void add_needs(const Builder *builder, const WriteBatch *part, Needs *needs) {
  for (int w = part->first_write; w < part->first_write + part->write_count; w++) {
    int maker = builder->graph->makers[w];
    for (int s = 0; s < write_at(builder, maker)->source_count; s++) {
      const Source *source = &sources_of(builder, maker)[s];
      Position from = routing_position(builder, source->write);
      Need *need = need_for(needs, from.strip, source->from.buffer);
      if (!need) continue;
      need->blocked += is_blocked(builder, from);
      need->gives_values |= source->kind != ARROW_ADDRESS;
    }
  }
}

static void repeat_strip(Builder *builder, int original, int buffer) {
  Graph *graph = builder->graph;
  Strip strip = graph->strips.items[original];
  int first = strip.first_write, end = first + strip.write_count;
  strip.kind = STRIP_REPEATED;
  strip.step = builder->step;
  strip.wire_count = 0;
  strip.fold = NULL;
  strip.is_only_bus = false;
  for (int i = 0; i < strip.layer_count; i++) {
    if (strip.layers[i].buffer != buffer) continue;
    strip.layers[0] = strip.layers[i];
    strip.layer_count = 1;
  }
  int index = routing_add_strip(builder, strip);
  // A tree looks values up by their homes, and a register has no strip but the one it is drawn in.
  for (int w = first; w < end; w++) {
    int maker = graph->makers[w];
    if (maker != w || original < graph->first_strip[0]) graph->homes[maker].strip = index;
  }
}

// Addresses go above values, so that the values have the short way down; then older above newer.
static bool goes_above(const Builder *builder, const Need *need, const Need *other) {
  const Strip *a = &builder->graph->strips.items[need->strip],
              *b = &builder->graph->strips.items[other->strip];
  if (need->gives_values != other->gives_values) return other->gives_values;
  if (a->state_step != b->state_step) return a->state_step < b->state_step;
  return a->first_write < b->first_write;
}

static void repeat_needed(Builder *builder, Needs *needs) {
  int next = builder->graph->strips.count;
  while (needs->count) {
    Need *first = needs->items;
    for (Need *need = first; need < needs->items + needs->count; need++)
      if (goes_above(builder, need, first)) first = need;
    bool is_crowded = builder->graph->view == VIEW_ROWS &&
                      first->blocked >= FEWEST_WIRES_TO_REPEAT &&
                      builder->graph->strips.items[first->strip].table_row < 0 &&
                      next - first->strip > MOST_STRIPS_TO_PASS;
    if (is_crowded || first->strip < first_reachable(builder))
      repeat_strip(builder, first->strip, first->buffer);
    *first = needs->items[--needs->count];
  }
}

static int take_lane(Builder *builder, Position from, int to_strip) {
  Lane *lanes = builder->lanes[(int)from.column];
  int chosen = 0;
  for (int i = 0; i < LANE_COUNT; i++) {
    if (lanes[i].source_strip == from.strip || lanes[i].last_strip <= from.strip + 1) {
      chosen = i;
      break;
    }
    if (lanes[i].last_strip < lanes[chosen].last_strip) chosen = i;
  }
  lanes[chosen] = (Lane){from.strip, to_strip};
  builder->graph->uses_gutters = true;
  return chosen;
}

// One wire stands for all those that a cell gets from one gap.
static bool repeats_gap_wire(const Graph *graph, Position from, Wire wire) {
  for (int i = graph->wires.count - 1; i >= 0 && graph->wires.items[i].write == wire.write; i--) {
    const Wire *other = &graph->wires.items[i];
    if (other->from.column == from.column && other->kind == wire.kind) return true;
  }
  return false;
}

void routing_add_wire(Builder *builder, Position from, Wire wire) {
  const Graph *graph = builder->graph;
  if (from.strip < first_reachable(builder) || graph_hides(graph, wire.to) ||
      (graph_hides(graph, from.column) && repeats_gap_wire(graph, from, wire)))
    return;
  assert(from.strip < builder->graph->strips.count);
  wire.from = from;
  wire.lane =
      is_blocked(builder, from) ? take_lane(builder, from, builder->graph->strips.count) : NO_LANE;
  ARRAY_PUSH(builder->arena, builder->graph->wires, wire);
}

void routing_wire_write(Builder *builder, int write, float column, bool quiet) {
  int maker = builder->graph->makers[write];
  for (int s = 0; s < write_at(builder, maker)->source_count; s++) {
    const Source *source = &sources_of(builder, maker)[s];
    routing_add_wire(builder, routing_position(builder, source->write),
                     (Wire){.to = column,
                            .kind = source->kind,
                            .write = write,
                            .source_write = source->write,
                            .quiet = quiet});
  }
}

void routing_bring_sources(Builder *builder, const WriteBatch *part) {
  Needs needs = {.count = 0};
  add_needs(builder, part, &needs);
  repeat_needed(builder, &needs);
}

// Some rows of a small table would not look like part of one.
static void add_whole_table(const Builder *builder, Needs *needs, Need need) {
  const Buffer *buffer = buffer_at(builder, need.buffer);
  if (builder->graph->strips.items[need.strip].table_row < 0 || buffer->rows > MOST_ROWS_TO_KEEP)
    return;
  for (int row = 0; row < buffer->rows; row++) {
    Need *other = need_for(needs, *latest_of(builder, need.buffer, row) - 1, need.buffer);
    if (other) other->gives_values = need.gives_values;
  }
}

void routing_show_before(Builder *builder, const WriteBatch *first, const WriteBatch *end) {
  Needs needs = {.count = 0};
  for (const WriteBatch *part = first; part < end; part++) add_needs(builder, part, &needs);
  for (int i = 0, count = needs.count; i < count; i++)
    if (buffer_at(builder, needs.items[i].buffer)->role == ROLE_WITH)
      add_whole_table(builder, &needs, needs.items[i]);
  const Trace *trace = builder->analysis->trace;
  for (int i = 0; builder->step == builder->analysis->steps.count - 1 && i < trace->marked.count;
       i++) {
    Cell cell = trace->marked.items[i];
    int write = analysis_write_at(builder->analysis, cell, builder->step - 1);
    Need *need = need_for(&needs, routing_position(builder, write).strip, cell.buffer);
    if (need) add_whole_table(builder, &needs, *need);
  }
  if (first < end && !needs.count)
    need_for(&needs, *latest_of(builder, first->buffer, first->table_row) - 1, first->buffer);
  // Where the input only steers a step, it is still what the step is about.
  bool reads_nothing = !needs.count;
  for (int b = 0; reads_nothing && b < trace->buffers.count; b++)
    for (int row = -1;
         buffer_at(builder, b)->role == ROLE_INPUT && row < buffer_at(builder, b)->rows; row++)
      need_for(&needs, *latest_of(builder, b, row) - 1, b);
  IntArray tested = builder->analysis->steps.items[builder->step].tested_buffers;
  for (int i = 0; i < tested.count; i++)
    need_for(&needs, *latest_of(builder, tested.items[i], -1) - 1, tested.items[i]);
  repeat_needed(builder, &needs);
}
