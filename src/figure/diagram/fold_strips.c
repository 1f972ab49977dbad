#include "figure/diagram/fold_strips.h"

#include "base/integers.h"
#include "figure/diagram/fitting.h"

// With more wires than this for each column, a fold's strip has a bus.
enum { MOST_WIRES_A_COLUMN = 2 };

typedef ARRAY(const WriteBatch *) Batches;

// The writes of a fold's steps are first_write to end_write.
typedef struct {
  Builder *builder;
  const Fold *fold;
  int first_write, end_write;
  ARRAY(Wire) wires, leads;
} Folder;

static const WriteBatch *first_batch(const Builder *builder, int step) {
  return builder->placements.parts.items + builder->placements.first_part[step];
}

static bool is_result(const Folder *folder, const WriteBatch *batch) {
  const Builder *builder = folder->builder;
  const Analysis *analysis = builder->analysis;
  int last = folder->fold->last;
  for (int w = batch->first_write; w < batch->first_write + batch->write_count; w++)
    if (builder->last_reads[w] > last) return true;
  IntArray tested =
      analysis->steps.items[int_min(last + 1, analysis->steps.count - 1)].tested_buffers;
  for (int i = 0; last + 1 < analysis->steps.count && i < tested.count; i++)
    if (tested.items[i] == batch->buffer) return true;
  return buffer_at(builder, batch->buffer)->role == ROLE_OUTPUT;
}

// The last batch of each buffer that matters afterwards.
static Batches find_results(const Folder *folder) {
  const Builder *builder = folder->builder;
  const WriteBatch *first = first_batch(builder, folder->fold->first),
                   *end = first_batch(builder, folder->fold->last + 1);
  Batches results = {0};
  for (const WriteBatch *batch = first; batch < end; batch++) {
    int at = 0;
    while (at < results.count && (results.items[at]->buffer != batch->buffer ||
                                  results.items[at]->table_row != batch->table_row))
      at++;
    if (at < results.count)
      results.items[at] = batch;
    else if (is_result(folder, batch) || (batch + 1 == end && !results.count))
      ARRAY_PUSH(builder->arena, results, batch);
  }
  return results;
}

// Adds a wire for each earlier write that went into `write`. False once there are too many.
static bool trace_back(Folder *folder, int write, float column, bool with_addresses) {
  Builder *builder = folder->builder;
  int visit = ++builder->visit;
  folder->leads.count = 0;
  ARRAY_PUSH(builder->arena, folder->leads,
             (Wire){.to = column, .kind = ARROW_COPY, .write = write, .source_write = write});
  while (folder->leads.count) {
    Wire lead = folder->leads.items[--folder->leads.count];
    if (lead.source_write < folder->first_write) {
      ARRAY_PUSH(builder->arena, folder->wires, lead);
      continue;
    }
    for (int s = 0; s < write_at(builder, lead.source_write)->source_count; s++) {
      const Source *source = &sources_of(builder, lead.source_write)[s];
      if (source->write < 0 || builder->visits[source->write] == visit ||
          (source->kind == ARROW_ADDRESS && !with_addresses))
        continue;
      builder->visits[source->write] = visit;
      Wire next = lead;
      next.source_write = source->write;
      if (lead.kind != ARROW_ADDRESS && source->kind != ARROW_COPY) next.kind = source->kind;
      ARRAY_PUSH(builder->arena, folder->leads, next);
    }
  }
  return folder->wires.count <= MOST_WIRES_A_COLUMN * builder->graph->columns;
}

static int new_write_in(const Folder *folder, const WriteBatch *result, int place) {
  Cell cell = {result->buffer, result->placement->indices[place]};
  int write = analysis_write_at(folder->builder->analysis, cell, folder->fold->last);
  return write >= folder->first_write ? write : -1;
}

static bool trace_all(Folder *folder, const WriteBatch *result, bool with_addresses) {
  folder->wires.count = 0;
  for (int i = 0; i < result->placement->count; i++) {
    int write = new_write_in(folder, result, i);
    if (write >= 0 && !trace_back(folder, write, result->placement->columns[i], with_addresses))
      return false;
  }
  return true;
}

// A bus needs only a wire from each source and one into each cell; none is drawn alone.
static void span_bus(Folder *folder, const WriteBatch *result) {
  Builder *builder = folder->builder;
  Wire wire = {.kind = ARROW_OPERAND};
  folder->wires.count = 0;
  int visit = ++builder->visit;
  for (int w = folder->first_write; w < folder->end_write; w++)
    for (int s = 0; s < write_at(builder, w)->source_count; s++) {
      int source = sources_of(builder, w)[s].write;
      if (source < 0 || source >= folder->first_write || builder->visits[source] == visit) continue;
      builder->visits[source] = visit;
      wire.source_write = int_max(wire.source_write, source);
      ARRAY_PUSH(builder->arena, folder->wires, (Wire){.kind = wire.kind, .source_write = source});
    }
  int sources = folder->wires.count;
  for (int i = 0; sources && i < result->placement->count; i++) {
    int write = new_write_in(folder, result, i);
    if (write < 0) continue;
    wire.write = write;
    wire.to = result->placement->columns[i];
    ARRAY_PUSH(builder->arena, folder->wires, wire);
  }
  for (int i = 0; i < sources; i++) {
    folder->wires.items[i].write = wire.write;
    folder->wires.items[i].to = wire.to;
  }
}

static Strip strip_of(const Folder *folder, const WriteBatch *batch, int step, int first_wire) {
  return (Strip){.step = step,
                 .state_step = step,
                 .fold = folder->fold,
                 .table_row = batch->table_row,
                 .layers = {{batch->buffer, batch->placement}},
                 .layer_count = 1,
                 .register_buffer = -1,
                 .first_write = batch->first_write,
                 .write_count = batch->write_count,
                 .first_wire = first_wire,
                 .wire_count = folder->builder->graph->wires.count - first_wire};
}

static void add_result(Folder *folder, const WriteBatch *result) {
  Builder *builder = folder->builder;
  Graph *graph = builder->graph;
  bool has_bus = (!trace_all(folder, result, true) && !trace_all(folder, result, false)) ||
                 !folder->wires.count;
  if (has_bus) span_bus(folder, result);
  int first_wire = graph->wires.count;
  for (int i = 0; i < folder->wires.count; i++)
    routing_add_wire(builder, routing_position(builder, folder->wires.items[i].source_write),
                     folder->wires.items[i]);
  for (int i = 0; i < result->placement->count; i++) {
    int write = new_write_in(folder, result, i);
    if (write >= 0)
      graph->homes[write] = (Position){graph->strips.count, result->placement->columns[i]};
  }
  Strip strip = strip_of(folder, result, folder->fold->last, first_wire);
  strip.is_only_bus = has_bus && strip.wire_count;
  routing_add_strip(builder, strip);
}

// The widest of a step's batches, and the last among equals.
static void add_passing(Folder *folder, int step) {
  Builder *builder = folder->builder;
  const WriteBatch *shown = NULL;
  for (const WriteBatch *batch = first_batch(builder, step); batch < first_batch(builder, step + 1);
       batch++)
    if (!shown || batch->placement->count >= shown->placement->count) shown = batch;
  if (!shown) return;
  int first_wire = builder->graph->wires.count;
  for (int w = shown->first_write; w < shown->first_write + shown->write_count; w++)
    routing_wire_write(builder, w,
                       placement_column(shown->placement, write_at(builder, w)->cell.index), false);
  builder->graph->passing[step] = strip_of(folder, shown, step, first_wire);
}

void fold_strips_add(Builder *builder, const Fold *fold) {
  const Step *steps = builder->analysis->steps.items;
  Folder folder = {.builder = builder,
                   .fold = fold,
                   .first_write = steps[fold->first].first_write,
                   .end_write = steps[fold->last].first_write + steps[fold->last].write_count};
  if (!builder->placements.parts.count) return;
  Batches results = find_results(&folder);
  for (int step = fold->first; results.count && step < fold->last; step++)
    add_passing(&folder, step);
  for (int i = 0; i < results.count; i++) add_result(&folder, results.items[i]);
}

void fold_strips_house_passing(Graph *graph) {
  for (int step = 0; step < graph->analysis->steps.count; step++) {
    const Strip *strip = &graph->passing[step];
    for (int w = strip->first_write; w < strip->first_write + strip->write_count; w++)
      if (graph->homes[w].strip < 0)
        graph->homes[w] = (Position){graph->first_strip[step],
                                     graph_column(strip, graph->analysis->writes.items[w].cell)};
  }
}

const Diagram *fold_strips_at_step(Arena *arena, const Diagram *diagram, int step) {
  int steps = diagram->analysis->steps.count;
  if (step < 0 || step >= steps || !diagram->graph->passing[step].fold) return diagram;
  Diagram *copy = arena_copy(arena, diagram, sizeof *diagram);
  Graph *graph = arena_copy(arena, diagram->graph, sizeof *graph);
  size_t count = (size_t)graph->strips.count;
  graph->strips.items = arena_copy(arena, graph->strips.items, count * sizeof(Strip));
  graph->first_strip = arena_copy(arena, graph->first_strip, (size_t)(steps + 1) * sizeof(int));
  copy->strips = arena_copy(arena, copy->strips, (count + 1) * sizeof(StripLayout));
  copy->graph = graph;
  const Strip *passing = &graph->passing[step];
  int place = graph->first_strip[step];
  graph->strips.items[place] = *passing;
  for (int later = step + 1; later <= passing->fold->last; later++) graph->first_strip[later]++;
  copy->strips[place].names = labels_buffer_names(arena, graph, passing);
  copy->strips[place].is_output = false;
  return copy;
}
