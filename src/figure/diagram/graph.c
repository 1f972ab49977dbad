// Builds a graph from the top down: each part becomes a strip, unless it only repeats one.
#include "figure/diagram/graph.h"

#include <assert.h>

#include "base/integers.h"
#include "figure/diagram/excerpt.h"
#include "figure/diagram/fold_strips.h"
#include "figure/folding.h"

// Where a write comes from if it is a plain copy from straight above.
static Position carried_from(const Builder *builder, int write, float column) {
  int maker = builder->graph->makers[write];
  if (write_at(builder, maker)->kind != WRITE_COPY || write_at(builder, maker)->source_count != 1)
    return NOWHERE;
  Position from = routing_position(builder, sources_of(builder, maker)->write);
  return from.column == column ? from : NOWHERE;
}

static float column_in(const Builder *builder, const WriteBatch *part, int write) {
  return placement_column(part->placement, write_at(builder, write)->cell.index);
}

static bool is_last_output(const Builder *builder, const WriteBatch *part) {
  return buffer_at(builder, part->buffer)->role == ROLE_OUTPUT &&
         part->step == builder->analysis->steps.count - 1;
}

static void set_home(Builder *builder, int write, Position home) {
  builder->graph->homes[write] = builder->graph->homes[builder->graph->makers[write]] = home;
}

// A tree ends on the whole output, so values that were final earlier are carried down to it.
static void carry_down(Builder *builder, const WriteBatch *part) {
  for (int i = 0; i < part->placement->count; i++) {
    Cell cell = {part->buffer, part->placement->indices[i]};
    int write = analysis_write_at(builder->analysis, cell, part->step);
    if (write < 0 || write_at(builder, write)->step == part->step) continue;
    routing_add_wire(builder, routing_position(builder, write),
                     (Wire){.to = part->placement->columns[i],
                            .kind = ARROW_COPY,
                            .write = write,
                            .source_write = write,
                            .quiet = true});
  }
}

// Whether a part is the next state of the strip at `above`, rather than something new.
static bool continues_strip(const Builder *builder, const WriteBatch *part, Position above) {
  return above.strip >= 0 &&
         (!is_last_output(builder, part) ||
          builder->graph->strips.items[above.strip].layers[0].placement->count ==
              part->placement->count);
}

// A table's empty rows have no writes, yet each ends a run, so each keeps its line.
static void add_empty_rows(Builder *builder, const WriteBatch *part, int first_row) {
  const Buffer *buffer = buffer_at(builder, part->buffer);
  if (part->step > 0 || part->table_row < 0) return;
  for (int row = first_row;
       row < buffer->rows && buffer->row_starts[row] == buffer->row_starts[row + 1]; row++)
    routing_add_strip(builder, (Strip){.table_row = row,
                                       .layers = {{part->buffer, placement_new(builder->arena, 0)}},
                                       .layer_count = 1,
                                       .register_buffer = -1,
                                       .first_write = part->first_write});
}

static void add_written_strip(Builder *builder, const WriteBatch *part, int register_buffer) {
  Graph *graph = builder->graph;
  if (write_at(builder, part->first_write)->cell.index == 0) add_empty_rows(builder, part, 0);
  int end = part->first_write + part->write_count, first_wire = graph->wires.count;
  bool computes = false, is_sparse = graph->view == VIEW_TREE && !is_last_output(builder, part);
  for (int w = part->first_write; w < end; w++)
    computes |= write_at(builder, graph->makers[w])->kind == WRITE_COMPUTED;
  Placement *nodes = is_sparse ? placement_new(builder->arena, part->write_count) : NULL;
  for (int w = part->first_write; w < end; w++) {
    float column = column_in(builder, part, w);
    Position above = carried_from(builder, w, column);
    if (is_sparse && above.strip >= 0 && computes) {
      set_home(builder, w, above);
      continue;
    }
    routing_wire_write(builder, w, column, computes && continues_strip(builder, part, above));
    set_home(builder, w, (Position){graph->strips.count, column});
    if (nodes && !write_at(builder, w)->lost)
      placement_add(nodes, write_at(builder, w)->cell.index, column);
  }
  if (graph->view == VIEW_TREE && !is_sparse) carry_down(builder, part);
  routing_add_strip(builder, (Strip){.step = part->step,
                                     .state_step = part->step,
                                     .table_row = part->table_row,
                                     .layers = {{part->buffer, nodes ? nodes : part->placement}},
                                     .layer_count = 1,
                                     .register_buffer = register_buffer,
                                     .first_write = part->first_write,
                                     .write_count = part->write_count,
                                     .first_wire = first_wire,
                                     .wire_count = graph->wires.count - first_wire});
  add_empty_rows(builder, part, part->table_row + 1);
}

// The strip of this step that `part` repeats from end to end, or -1.
static int echoed_strip(const Builder *builder, const WriteBatch *part) {
  int found = -1;
  for (int w = part->first_write; part->echo && w < part->first_write + part->write_count; w++) {
    if (write_at(builder, w)->source_count == 0) continue;
    int above = carried_from(builder, w, column_in(builder, part, w)).strip;
    if (above < builder->graph->first_strip[part->step] || (found >= 0 && above != found))
      return -1;
    found = above;
  }
  if (found < 0) return -1;
  const Strip *strip = &builder->graph->strips.items[found];
  int width = int_min(strip->layers[0].placement->count, builder->graph->input_columns);
  bool has_room = strip->kind == STRIP_WRITTEN && strip->layer_count < MAX_LAYERS;
  // One row of a table repeats only a part of any other strip.
  return has_room && part->write_count >= width && part->table_row == strip->table_row ? found : -1;
}

static void merge_echo(Builder *builder, const WriteBatch *part, int strip_index) {
  Strip *strip = &builder->graph->strips.items[strip_index];
  StripBuffer layer = {part->buffer, part->placement};
  assert(strip->layer_count < MAX_LAYERS);
  strip->layers[strip->layer_count++] = layer;
  routing_note_layer(builder, strip_index, layer);
  for (int w = part->first_write; w < part->first_write + part->write_count; w++)
    set_home(builder, w, (Position){strip_index, column_in(builder, part, w)});
}

// A register whose new values are at once stored, each once, is drawn as the cells that get them.
static bool fold_register(Builder *builder, const WriteBatch *part, const WriteBatch *next) {
  if (buffer_at(builder, part->buffer)->space != SPACE_REGISTER ||
      part->write_count != next->write_count || part->echo)
    return false;
  for (int i = 0; i < part->write_count; i++) {
    const Write *copy = write_at(builder, next->first_write + i);
    if (copy->kind != WRITE_COPY || copy->source_count != 1 ||
        sources_of(builder, next->first_write + i)->write != part->first_write + i)
      return false;
  }
  for (int i = 0; i < part->write_count; i++)
    builder->graph->makers[next->first_write + i] = part->first_write + i;
  return true;
}

static bool is_added(const Builder *builder, const WriteBatch *part) {
  return builder->graph->homes[part->first_write].strip >= 0;
}

static void add_parts(Builder *builder, const WriteBatch *part, const WriteBatch *end) {
  for (; part < end; part++) {
    if (is_added(builder, part)) continue;
    int register_buffer = -1, echoed = echoed_strip(builder, part);
    if (echoed >= 0) {
      merge_echo(builder, part, echoed);
      continue;
    }
    if (part + 1 < end && fold_register(builder, part, part + 1)) register_buffer = part++->buffer;
    routing_bring_sources(builder, part);
    add_written_strip(builder, part, register_buffer);
  }
}

// The first step that reads or writes each buffer after the host, and whether it is an address.
static void survey_uses(const Builder *builder, int *first_uses, bool *addresses) {
  for (int w = builder->analysis->writes.count - 1; w >= 0; w--) {
    const Write *write = write_at(builder, w);
    builder->first_steps[write->cell.buffer][write->cell.index] = write->step + 1;
    if (write->kind != WRITE_INPUT) first_uses[write->cell.buffer] = write->step;
    for (int s = 0; s < write->source_count; s++) {
      const Source *source = &sources_of(builder, w)[s];
      if (source->write < 0) continue;
      builder->last_reads[source->write] = int_max(builder->last_reads[source->write], write->step);
      first_uses[source->from.buffer] = write->step;
      addresses[source->from.buffer] |= source->kind == ARROW_ADDRESS;
    }
  }
}

static bool is_cleared_by_host(const Builder *builder, const WriteBatch *part) {
  BufferRole role = buffer_at(builder, part->buffer)->role;
  return role != ROLE_INPUT && role != ROLE_WITH &&
         write_at(builder, part->first_write)->kind == WRITE_INPUT;
}

// What the host cleared waits out of sight until it is needed. It and addresses go above the
// input, whose arrows matter most.
static void add_first_step(Builder *builder, const WriteBatch *first, const WriteBatch *end) {
  int buffer_count = builder->analysis->trace->buffers.count;
  int *first_uses = ARENA_ARRAY(builder->arena, int, buffer_count);
  bool *addresses = ARENA_ARRAY(builder->arena, bool, buffer_count);
  survey_uses(builder, first_uses, addresses);
  for (const WriteBatch *part = first; part < end; part++)
    if (is_cleared_by_host(builder, part) &&
        (first_uses[part->buffer] > 1 || builder->graph->folds[first_uses[part->buffer]]))
      add_written_strip(builder, part, -1);
  builder->graph->first_strip[0] = builder->graph->strips.count;
  for (const WriteBatch *part = first; part < end; part++)
    if (addresses[part->buffer] && write_at(builder, part->first_write)->kind == WRITE_INPUT &&
        !is_added(builder, part))
      add_written_strip(builder, part, -1);
  for (const WriteBatch *part = first; part < end; part++)
    if (is_cleared_by_host(builder, part) && part->placement->count > 1 && !is_added(builder, part))
      add_written_strip(builder, part, -1);
  add_parts(builder, first, end);
}

static void add_expected_strip(Builder *builder) {
  Graph *graph = builder->graph;
  const Trace *trace = builder->analysis->trace;
  if (builder->analysis->correct || !trace->expected.count) return;
  for (int b = 0; b < trace->buffers.count; b++) {
    int latest = *latest_of(builder, b, -1) - 1;
    if (buffer_at(builder, b)->role != ROLE_OUTPUT || latest < 0) continue;
    const Strip *output = &graph->strips.items[latest];
    Strip strip = {.kind = STRIP_EXPECTED,
                   .step = builder->step,
                   .state_step = builder->step,
                   .table_row = -1,
                   .layer_count = 1,
                   .register_buffer = -1};
    for (int i = 0; i < output->layer_count; i++)
      if (output->layers[i].buffer == b) strip.layers[0] = output->layers[i];
    ARRAY_PUSH(builder->arena, graph->strips, strip);
    return;
  }
}

static bool writes_buffer(const WriteBatch *first, const WriteBatch *end, int buffer) {
  for (const WriteBatch *part = first; part < end; part++)
    if (part->buffer == buffer) return true;
  return false;
}

// The array that a program's fault is in is shown just above the step, unless it is near already.
static void show_faulty_buffers(Builder *builder, const WriteBatch *first, const WriteBatch *end) {
  const FindingArray *findings = &builder->analysis->findings;
  const Graph *graph = builder->graph;
  for (int i = 0; i < findings->count; i++) {
    const Finding *finding = &findings->items[i];
    const Placement *placement = builder->placements.of_findings[i];
    if (!placement || finding->step != builder->step) continue;
    int buffer = finding->cell.buffer, latest = *latest_of(builder, buffer, -1) - 1;
    int nearest =
        graph->first_strip[int_max(builder->step - (graph->view == VIEW_ROWS && first < end), 0)];
    bool is_blank = latest < 0 && finding->kind == FINDING_UNINITIALIZED_READ &&
                    buffer_at(builder, buffer)->space == SPACE_GLOBAL;
    if (latest >= nearest || (writes_buffer(first, end, buffer) && !is_blank)) continue;
    routing_add_strip(builder, (Strip){.kind = STRIP_REPEATED,
                                       .step = builder->step,
                                       .state_step = int_max(builder->step - 1, 0),
                                       .table_row = -1,
                                       .layers = {{buffer, placement}},
                                       .layer_count = 1,
                                       .register_buffer = -1});
  }
}

static Builder builder_new(Arena *arena, const Analysis *analysis, const FigureOptions *options,
                           Placements placements) {
  const Trace *trace = analysis->trace;
  Graph *graph = ARENA_NEW(arena, Graph);
  *graph = (Graph){.analysis = analysis,
                   .view = options->view,
                   .folds = folding_by_step(arena, analysis, options),
                   .passing = ARENA_ARRAY(arena, Strip, analysis->steps.count),
                   .columns = placements.columns,
                   .input_columns = placements.input_columns,
                   .whole_columns = placements.whole_columns,
                   .first_strip = ARENA_ARRAY(arena, int, analysis->steps.count + 1),
                   .homes = ARENA_ARRAY(arena, Position, analysis->writes.count),
                   .makers = ARENA_ARRAY(arena, int, analysis->writes.count)};
  for (int w = 0; w < analysis->writes.count; w++) {
    graph->homes[w] = NOWHERE;
    graph->makers[w] = w;
  }
  Builder builder = {.arena = arena,
                     .graph = graph,
                     .analysis = analysis,
                     .placements = placements,
                     .latest = ARENA_ARRAY(arena, int *, trace->buffers.count),
                     .first_steps = ARENA_ARRAY(arena, int *, trace->buffers.count),
                     .last_reads = ARENA_ARRAY(arena, int, analysis->writes.count),
                     .visits = ARENA_ARRAY(arena, int, analysis->writes.count),
                     .occupied = ARENA_ARRAY(arena, int, graph->columns),
                     .lanes = arena_alloc(arena, sizeof *builder.lanes * (size_t)graph->columns)};
  for (int b = 0; b < trace->buffers.count; b++) {
    builder.latest[b] = ARENA_ARRAY(arena, int, trace->buffers.items[b].rows + 1);
    builder.first_steps[b] = ARENA_ARRAY(arena, int, trace->buffers.items[b].length);
  }
  return builder;
}

static Graph *graph_of(Arena *arena, const Analysis *analysis, const FigureOptions *options,
                       Placements placements) {
  FigureView view = options->view;
  Builder builder = builder_new(arena, analysis, options, placements);
  Graph *graph = builder.graph;
  static const WriteBatch NO_PARTS[1];
  const WriteBatch *parts =
      builder.placements.parts.count ? builder.placements.parts.items : NO_PARTS;
  for (int step = 0; step < analysis->steps.count; step++) {
    const WriteBatch *first = parts + builder.placements.first_part[step];
    const WriteBatch *end = parts + builder.placements.first_part[step + 1];
    builder.step = step;
    if (step > 0 && view == VIEW_STEP) routing_show_before(&builder, first, end);
    if (step > 0) show_faulty_buffers(&builder, first, end);
    if (!graph->folds[step])
      (step == 0 ? add_first_step : add_parts)(&builder, first, end);
    else if (step == graph->folds[step]->last)
      fold_strips_add(&builder, graph->folds[step]);
    if (analysis->steps.count == 1) show_faulty_buffers(&builder, first, first);
    if (step == analysis->steps.count - 1 && options->labels == LABELS_VALUES)
      add_expected_strip(&builder);
    graph->first_strip[step + 1] = graph->strips.count;
  }
  fold_strips_house_passing(graph);
  if (view == VIEW_TREE) wiring_center_tree(arena, graph);
  wiring_choose_ports(graph);
  if (view != VIEW_TREE) groups_find(arena, graph);
  skips_find(arena, graph);
  return graph;
}

Graph *graph_new(Arena *arena, const Analysis *analysis, const FigureOptions *options) {
  return graph_of(arena, analysis, options, placements_of(arena, analysis, false));
}

Graph *graph_new_excerpt(Arena *arena, const Analysis *analysis, const FigureOptions *options,
                         int columns) {
  Placements placements = placements_of(arena, analysis, true);
  if (placements.columns > columns) excerpt_cut(arena, analysis, columns, &placements);
  return graph_of(arena, analysis, options, placements);
}
