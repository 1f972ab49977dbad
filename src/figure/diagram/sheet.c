// Builds a sheet from the top down. Each part becomes a strip unless it only repeats one, and each
// source becomes a wire from the lowest strip that shows it. Where many wires would have to squeeze
// past other numbers, the strip that they come from is shown again.
#include "figure/diagram/sheet.h"

#include <math.h>

#include "base/integers.h"

enum { MOST_REPEATS = 32, FEWEST_WIRES_TO_REPEAT = 3, MOST_STRIPS_TO_PASS = 3 };
static const Position NOWHERE = {-1, -1};

typedef struct {
  int source_strip, last_strip;
} Lane;

typedef struct {
  Arena *arena;
  Sheet *sheet;
  const Analysis *analysis;
  Placements placements;
  int **latest;       // By buffer and table row: the lowest strip that shows it, plus one.
  int **first_steps;  // By buffer and index: the step that first writes the cell, plus one.
  int *occupied;      // By column: the lowest strip with a number there.
  Lane (*lanes)[LANE_COUNT];
  int step;
} Builder;

static const Write *write_at(const Builder *builder, int write) {
  return &builder->analysis->writes.items[write];
}

static const Source *sources_of(const Builder *builder, int write) {
  return builder->analysis->sources.items + write_at(builder, write)->first_source;
}

static const Buffer *buffer_at(const Builder *builder, int buffer) {
  return &builder->analysis->trace->buffers.items[buffer];
}

static int *latest_of(const Builder *builder, int buffer, int table_row) {
  return &builder->latest[buffer][table_row + 1];
}

static void note_layer(Builder *builder, int strip_index, Layer layer) {
  const Strip *strip = &builder->sheet->strips.items[strip_index];
  *latest_of(builder, layer.buffer, strip->table_row) = strip_index + 1;
  const int *first_steps = builder->first_steps[layer.buffer];
  for (int i = 0; i < layer.placement->count; i++) {
    int first = first_steps[layer.placement->indices[i]];
    int *occupied = &builder->occupied[(int)layer.placement->columns[i]];
    if (first && first <= strip->state_step + 1) *occupied = int_max(*occupied, strip_index);
  }
}

static int add_strip(Builder *builder, Strip strip) {
  int index = builder->sheet->strips.count;
  ARRAY_PUSH(builder->arena, builder->sheet->strips, strip);
  for (int i = 0; i < strip.layer_count; i++) note_layer(builder, index, strip.layers[i]);
  return index;
}

// The lowest place that shows a write's value.
static Position position_of(const Builder *builder, int write) {
  if (write < 0) return NOWHERE;
  Position home = builder->sheet->homes[write];
  if (builder->sheet->view == VIEW_TREE) return home;
  Cell cell = write_at(builder, write)->cell;
  int row = placement_table_row(buffer_at(builder, cell.buffer), cell.index);
  int latest = *latest_of(builder, cell.buffer, row) - 1;
  if (latest <= home.strip) return home;
  const Strip *strip = &builder->sheet->strips.items[latest];
  float column = sheet_column(strip, cell);
  bool holds_it = analysis_write_at(builder->analysis, cell, strip->state_step) == write;
  return holds_it && column >= 0 ? (Position){latest, column} : home;
}

static bool is_blocked(const Builder *builder, Position from) {
  return builder->occupied[(int)from.column] > from.strip;
}

// The first strip that a wire into the current step can come from.
static int first_reachable(const Builder *builder) {
  return builder->sheet->first_strip[builder->sheet->view == VIEW_STEP ? builder->step : 0];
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

static void add_needs(const Builder *builder, const Part *part, Needs *needs) {
  for (int w = part->first_write; w < part->first_write + part->write_count; w++) {
    int maker = builder->sheet->makers[w];
    for (int s = 0; s < write_at(builder, maker)->source_count; s++) {
      const Source *source = &sources_of(builder, maker)[s];
      Position from = position_of(builder, source->write);
      Need *need = need_for(needs, from.strip, source->from.buffer);
      if (!need) continue;
      need->blocked += is_blocked(builder, from);
      need->gives_values |= source->kind != ARROW_ADDRESS;
    }
  }
}

static void repeat_strip(Builder *builder, int original, int buffer) {
  Sheet *sheet = builder->sheet;
  Strip strip = sheet->strips.items[original];
  int first = strip.first_write, end = first + strip.write_count;
  strip.kind = STRIP_REPEATED;
  strip.step = builder->step;
  strip.wire_count = 0;
  for (int i = 0; i < strip.layer_count; i++) {
    if (strip.layers[i].buffer != buffer) continue;
    strip.layers[0] = strip.layers[i];
    strip.layer_count = 1;
  }
  int index = add_strip(builder, strip);
  // A tree looks values up by their homes, and a register has no strip but the one it is drawn in.
  for (int w = first; w < end; w++) {
    int maker = sheet->makers[w];
    if (maker != w || original < sheet->first_strip[0]) sheet->homes[maker].strip = index;
  }
}

// Addresses go above values, so that the values have the short way down.
static int repeat_order(const Need *need) {
  return need->strip + (need->gives_values ? 1 << 24 : 0);
}

static void repeat_needed(Builder *builder, Needs *needs) {
  int next = builder->sheet->strips.count;
  while (needs->count) {
    Need *first = needs->items;
    for (Need *need = first; need < needs->items + needs->count; need++)
      if (repeat_order(need) < repeat_order(first)) first = need;
    bool is_crowded = builder->sheet->view == VIEW_ROWS &&
                      first->blocked >= FEWEST_WIRES_TO_REPEAT &&
                      builder->sheet->strips.items[first->strip].table_row < 0 &&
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
  builder->sheet->uses_gutters = true;
  return chosen;
}

static void add_wire(Builder *builder, Position from, Wire wire) {
  if (from.strip < first_reachable(builder)) return;
  wire.from = from;
  wire.lane =
      is_blocked(builder, from) ? take_lane(builder, from, builder->sheet->strips.count) : NO_LANE;
  ARRAY_PUSH(builder->arena, builder->sheet->wires, wire);
}

static void wire_write(Builder *builder, int write, float column, bool quiet) {
  int maker = builder->sheet->makers[write];
  for (int s = 0; s < write_at(builder, maker)->source_count; s++) {
    const Source *source = &sources_of(builder, maker)[s];
    add_wire(builder, position_of(builder, source->write),
             (Wire){.to = column,
                    .kind = source->kind,
                    .write = write,
                    .source_write = source->write,
                    .quiet = quiet});
  }
}

// Where a write comes from if it is a plain copy from straight above.
static Position carried_from(const Builder *builder, int write, float column) {
  int maker = builder->sheet->makers[write];
  if (write_at(builder, maker)->kind != WRITE_COPY || write_at(builder, maker)->source_count != 1)
    return NOWHERE;
  Position from = position_of(builder, sources_of(builder, maker)->write);
  return from.column == column ? from : NOWHERE;
}

static float column_in(const Builder *builder, const Part *part, int write) {
  return placement_column(part->placement, write_at(builder, write)->cell.index);
}

static bool is_last_output(const Builder *builder, const Part *part) {
  return buffer_at(builder, part->buffer)->role == ROLE_OUTPUT &&
         part->step == builder->analysis->steps.count - 1;
}

static void set_home(Builder *builder, int write, Position home) {
  builder->sheet->homes[write] = builder->sheet->homes[builder->sheet->makers[write]] = home;
}

// A tree ends on the whole output, so values that were final earlier are carried down to it.
static void carry_down(Builder *builder, const Part *part) {
  for (int i = 0; i < part->placement->count; i++) {
    Cell cell = {part->buffer, part->placement->indices[i]};
    int write = analysis_write_at(builder->analysis, cell, part->step);
    if (write < 0 || write_at(builder, write)->step == part->step) continue;
    add_wire(builder, position_of(builder, write),
             (Wire){.to = part->placement->columns[i],
                    .kind = ARROW_COPY,
                    .write = write,
                    .source_write = write,
                    .quiet = true});
  }
}

static void add_written_strip(Builder *builder, const Part *part, int register_buffer) {
  Sheet *sheet = builder->sheet;
  int end = part->first_write + part->write_count, first_wire = sheet->wires.count;
  bool computes = false, is_sparse = sheet->view == VIEW_TREE && !is_last_output(builder, part);
  for (int w = part->first_write; w < end; w++)
    computes |= write_at(builder, sheet->makers[w])->kind == WRITE_COMPUTED;
  Placement *nodes = is_sparse ? placement_new(builder->arena, part->write_count) : NULL;
  for (int w = part->first_write; w < end; w++) {
    float column = column_in(builder, part, w);
    Position above = carried_from(builder, w, column);
    if (is_sparse && above.strip >= 0 && computes) {
      set_home(builder, w, above);
      continue;
    }
    wire_write(builder, w, column, above.strip >= 0 && computes);
    set_home(builder, w, (Position){sheet->strips.count, column});
    if (nodes && !write_at(builder, w)->lost)
      placement_add(nodes, write_at(builder, w)->cell.index, column);
  }
  if (sheet->view == VIEW_TREE && !is_sparse) carry_down(builder, part);
  add_strip(builder, (Strip){.step = part->step,
                             .state_step = part->step,
                             .table_row = part->table_row,
                             .layers = {{part->buffer, nodes ? nodes : part->placement}},
                             .layer_count = 1,
                             .register_buffer = register_buffer,
                             .first_write = part->first_write,
                             .write_count = part->write_count,
                             .first_wire = first_wire,
                             .wire_count = sheet->wires.count - first_wire});
}

// The strip of this step that `part` repeats from end to end, or -1.
static int echoed_strip(const Builder *builder, const Part *part) {
  int found = -1;
  for (int w = part->first_write; part->echo && w < part->first_write + part->write_count; w++) {
    if (write_at(builder, w)->source_count == 0) continue;
    int above = carried_from(builder, w, column_in(builder, part, w)).strip;
    if (above < builder->sheet->first_strip[part->step] || (found >= 0 && above != found))
      return -1;
    found = above;
  }
  if (found < 0) return -1;
  const Strip *strip = &builder->sheet->strips.items[found];
  int width = int_min(strip->layers[0].placement->count, builder->sheet->input_columns);
  bool has_room = strip->kind == STRIP_WRITTEN && strip->layer_count < MAX_LAYERS;
  return has_room && part->write_count >= width ? found : -1;
}

static void merge_echo(Builder *builder, const Part *part, int strip_index) {
  Strip *strip = &builder->sheet->strips.items[strip_index];
  Layer layer = {part->buffer, part->placement};
  strip->layers[strip->layer_count++] = layer;
  note_layer(builder, strip_index, layer);
  for (int w = part->first_write; w < part->first_write + part->write_count; w++)
    set_home(builder, w, (Position){strip_index, column_in(builder, part, w)});
}

// A register whose new values are at once stored, each once, is drawn as the cells that get them.
static bool fold_register(Builder *builder, const Part *part, const Part *next) {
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
    builder->sheet->makers[next->first_write + i] = part->first_write + i;
  return true;
}

static void show_state_before(Builder *builder, const Part *first, const Part *end) {
  Needs needs = {.count = 0};
  for (const Part *part = first; part < end; part++) add_needs(builder, part, &needs);
  if (first < end && !needs.count)
    need_for(&needs, *latest_of(builder, first->buffer, first->table_row) - 1, first->buffer);
  repeat_needed(builder, &needs);
}

static bool is_added(const Builder *builder, const Part *part) {
  return builder->sheet->homes[part->first_write].strip >= 0;
}

static void add_parts(Builder *builder, const Part *part, const Part *end) {
  for (; part < end; part++) {
    if (is_added(builder, part)) continue;
    int register_buffer = -1, echoed = echoed_strip(builder, part);
    if (echoed >= 0) {
      merge_echo(builder, part, echoed);
      continue;
    }
    if (part + 1 < end && fold_register(builder, part, part + 1)) register_buffer = part++->buffer;
    Needs needs = {.count = 0};
    add_needs(builder, part, &needs);
    repeat_needed(builder, &needs);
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
      first_uses[source->from.buffer] = write->step;
      addresses[source->from.buffer] |= source->kind == ARROW_ADDRESS;
    }
  }
}

static bool is_cleared_by_host(const Builder *builder, const Part *part) {
  BufferRole role = buffer_at(builder, part->buffer)->role;
  return role != ROLE_INPUT && role != ROLE_WITH &&
         write_at(builder, part->first_write)->kind == WRITE_INPUT;
}

// What the host cleared waits out of sight until it is needed. It and addresses go above the
// input, whose arrows matter most.
static void add_first_step(Builder *builder, const Part *first, const Part *end) {
  int buffer_count = builder->analysis->trace->buffers.count;
  int *first_uses = ARENA_ARRAY(builder->arena, int, buffer_count);
  bool *addresses = ARENA_ARRAY(builder->arena, bool, buffer_count);
  survey_uses(builder, first_uses, addresses);
  for (const Part *part = first; part < end; part++)
    if (is_cleared_by_host(builder, part) && first_uses[part->buffer] > 1)
      add_written_strip(builder, part, -1);
  builder->sheet->first_strip[0] = builder->sheet->strips.count;
  for (const Part *part = first; part < end; part++)
    if (addresses[part->buffer] && write_at(builder, part->first_write)->kind == WRITE_INPUT &&
        !is_added(builder, part))
      add_written_strip(builder, part, -1);
  for (const Part *part = first; part < end; part++)
    if (is_cleared_by_host(builder, part) && part->placement->count > 1 && !is_added(builder, part))
      add_written_strip(builder, part, -1);
  add_parts(builder, first, end);
}

static void add_expected_strip(Builder *builder) {
  Sheet *sheet = builder->sheet;
  const Trace *trace = builder->analysis->trace;
  if (builder->analysis->correct || !trace->expected.count) return;
  for (int b = 0; b < trace->buffers.count; b++) {
    int latest = *latest_of(builder, b, -1) - 1;
    if (buffer_at(builder, b)->role != ROLE_OUTPUT || latest < 0) continue;
    const Strip *output = &sheet->strips.items[latest];
    Strip strip = {.kind = STRIP_EXPECTED,
                   .step = builder->step,
                   .state_step = builder->step,
                   .table_row = -1,
                   .layer_count = 1,
                   .register_buffer = -1};
    for (int i = 0; i < output->layer_count; i++)
      if (output->layers[i].buffer == b) strip.layers[0] = output->layers[i];
    ARRAY_PUSH(builder->arena, sheet->strips, strip);
    return;
  }
}

static Builder builder_new(Arena *arena, const Analysis *analysis, FigureView view) {
  const Trace *trace = analysis->trace;
  Placements placements = placements_of(arena, analysis);
  Sheet *sheet = ARENA_NEW(arena, Sheet);
  *sheet = (Sheet){.analysis = analysis,
                   .view = view,
                   .columns = placements.columns,
                   .input_columns = placements.input_columns,
                   .first_strip = ARENA_ARRAY(arena, int, analysis->steps.count + 1),
                   .homes = ARENA_ARRAY(arena, Position, analysis->writes.count),
                   .makers = ARENA_ARRAY(arena, int, analysis->writes.count)};
  for (int w = 0; w < analysis->writes.count; w++) {
    sheet->homes[w] = NOWHERE;
    sheet->makers[w] = w;
  }
  Builder builder = {.arena = arena,
                     .sheet = sheet,
                     .analysis = analysis,
                     .placements = placements,
                     .latest = ARENA_ARRAY(arena, int *, trace->buffers.count),
                     .first_steps = ARENA_ARRAY(arena, int *, trace->buffers.count),
                     .occupied = ARENA_ARRAY(arena, int, sheet->columns),
                     .lanes = arena_alloc(arena, sizeof *builder.lanes * (size_t)sheet->columns)};
  for (int b = 0; b < trace->buffers.count; b++) {
    builder.latest[b] = ARENA_ARRAY(arena, int, trace->buffers.items[b].rows + 1);
    builder.first_steps[b] = ARENA_ARRAY(arena, int, trace->buffers.items[b].length);
  }
  return builder;
}

Sheet *sheet_new(Arena *arena, const Analysis *analysis, FigureView view) {
  Builder builder = builder_new(arena, analysis, view);
  Sheet *sheet = builder.sheet;
  const Part *parts = builder.placements.parts.items;
  for (int step = 0; parts && step < analysis->steps.count; step++) {
    const Part *first = parts + builder.placements.first_part[step];
    const Part *end = parts + builder.placements.first_part[step + 1];
    builder.step = step;
    if (step > 0 && view == VIEW_STEP) show_state_before(&builder, first, end);
    (step == 0 ? add_first_step : add_parts)(&builder, first, end);
    if (step == analysis->steps.count - 1) add_expected_strip(&builder);
    sheet->first_strip[step + 1] = sheet->strips.count;
  }
  if (view == VIEW_TREE) wiring_center_tree(arena, sheet);
  wiring_choose_ports(sheet);
  if (view != VIEW_TREE) groups_find(arena, sheet);
  return sheet;
}
