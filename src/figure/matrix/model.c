#include "figure/matrix/model.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/faults.h"
#include "base/integers.h"
#include "base/text.h"

enum { MOST_WHOLE = 48, LEAST_DETAIL = 8, USUAL_DETAIL = 16, MOST_DETAIL = 32 };
// Where the lit cell is, as shares of the result: off its edges, and off its diagonal.
static const double USUAL_ROW = 0.3, USUAL_COLUMN = 0.7;

static int cell_number(const MatrixModel *model, Cell cell) {
  return model->analysis->buffer_first_cell[cell.buffer] + cell.index;
}

static int cell_count(const Analysis *analysis) {
  int last = analysis->trace->buffers.count - 1;
  return analysis->buffer_first_cell[last] + analysis->trace->buffers.items[last].length;
}

GridPlace matrix_place_of(const MatrixModel *model, Cell cell) {
  const Buffer *buffer = matrix_buffer(model, cell.buffer);
  return shape_place(buffer, model->panels[model->panel_of[cell.buffer]].shape,
                     buffer_true_index(buffer, cell.index));
}

GridPlace matrix_place_of_event(const MatrixModel *model, const Event *event) {
  if (!(event->flags & EVENT_OUT_OF_BOUNDS))
    return matrix_place_of(model, (Cell){event->buffer, event->index});
  return shape_place(matrix_buffer(model, event->buffer),
                     model->panels[model->panel_of[event->buffer]].shape, event->index);
}

Cell matrix_partner(const MatrixModel *model, Cell cell) {
  return model->partners[cell_number(model, cell)];
}

int matrix_launch_of(const MatrixModel *model, int event) {
  const Trace *trace = model->analysis->trace;
  return (int)(faults_launch_of(trace, event) - trace->launches.items);
}

int matrix_goal_of(const MatrixModel *model, int event) {
  const Launch *launch = faults_launch_of(model->analysis->trace, event);
  int operation = 0;
  for (int id = launch->first_event + launch->event_count - 1; id >= launch->first_event; id--) {
    const Event *own = matrix_event(model, id);
    if (own->thread != matrix_event(model, event)->thread) continue;
    if (event_writes_cell(own) && matrix_buffer(model, own->buffer)->space == SPACE_GLOBAL)
      return id;
    if (!operation && event_is_work(own)) operation = id;
  }
  return operation ? operation : event;
}

static bool is_drawn(const Buffer *buffer) {
  return buffer->role != ROLE_HIDDEN && (buffer->length > 0 || buffer->whole_length > 0) &&
         (buffer->space == SPACE_GLOBAL || buffer->space == SPACE_SHARED);
}

// The first buffer that has the same panel.
static int first_namesake(const Analysis *analysis, int index) {
  const Buffer *buffers = analysis->trace->buffers.items;
  const BufferShape *shapes = analysis->shapes;
  for (int i = 0; i < index && buffers[index].space == SPACE_SHARED; i++)
    if (buffers[i].space == SPACE_SHARED && buffers[i].launch != buffers[index].launch &&
        is_drawn(&buffers[i]) && text_equal(buffers[i].name, buffers[index].name) &&
        shapes[i].rows == shapes[index].rows && shapes[i].columns == shapes[index].columns)
      return i;
  return index;
}

bool matrix_model_fits(const Analysis *analysis, bool all) {
  int count = 0;
  for (int i = 0; analysis->steps.count && i < analysis->trace->buffers.count; i++) {
    count += is_drawn(&analysis->trace->buffers.items[i]) && first_namesake(analysis, i) == i;
    if (count > MATRIX_MOST_PANELS) return !all;
  }
  return count > 0;
}

// 0 if `widths` does not give one.
static int64_t width_asked(const char *widths, const Buffer *buffer) {
  const char *name = buffer->array ? buffer->array : buffer->name;
  bool is_flat = buffer->type && buffer->space == SPACE_GLOBAL && !buffer->shape[0];
  int64_t width = 0;
  for (const char *item = widths; *item; item += *item == ',') {
    size_t length = strcspn(item, "=,");
    if (item[length] != '=' && is_flat) width = strtoll(item, NULL, 10);
    if (item[length] == '=' && length == strlen(name) && strncmp(item, name, length) == 0)
      return strtoll(item + length + 1, NULL, 10);
    item += strcspn(item, ",");
  }
  return width;
}

static void add_panels(MatrixModel *model, const int *order, const FigureOptions *options) {
  const Analysis *analysis = model->analysis;
  int count = analysis->trace->buffers.count;
  for (int i = 0; i < count; i++) model->panel_of[i] = -1;
  for (int i = 0; i < count && model->panel_count < MATRIX_MOST_PANELS; i++) {
    const Buffer *buffer = matrix_buffer(model, order[i]);
    if (!is_drawn(buffer) || first_namesake(analysis, order[i]) != order[i]) continue;
    int64_t width = width_asked(options->widths, buffer);
    model->panel_of[order[i]] = model->panel_count;
    model->panels[model->panel_count++] = (MatrixPanel){
        .buffer = buffer,
        .shape = width ? shape_with_width(buffer, width) : analysis->shapes[order[i]]};
  }
  for (int i = 0; i < count; i++)
    if (is_drawn(matrix_buffer(model, i)))
      model->panel_of[i] = model->panel_of[first_namesake(analysis, i)];
}

static bool is_kernels_access(const Analysis *analysis, int id) {
  int launch = analysis->steps.items[analysis->event_steps[id]].launch;
  const Launch *own = launch < 0 ? NULL : &analysis->trace->launches.items[launch];
  if (!event_is_access(&analysis->trace->events.items[id])) return false;
  if (!own || id < own->first_event || id >= own->first_event + own->event_count)
    own = faults_launch_of(analysis->trace, id);
  return own->kind == LAUNCH_KERNEL;
}

// Those that are only read come first, then the others as they are first written.
static int *flow_order(Arena *arena, const Analysis *analysis) {
  const Trace *trace = analysis->trace;
  int count = trace->buffers.count, *keys = ARENA_ARRAY(arena, int, count);
  int *order = ARENA_ARRAY(arena, int, count);
  for (int i = 0; i < count; i++) keys[i] = trace->buffers.items[i].initial ? 0 : INT_MAX;
  for (int id = trace->events.count - 1; id > 0; id--)
    if (event_writes_cell(&trace->events.items[id]) && is_kernels_access(analysis, id))
      keys[trace->events.items[id].buffer] = id;
  for (int i = 0; i < count; i++) {
    int at = i;
    for (; at > 0 && keys[order[at - 1]] > keys[i]; at--) order[at] = order[at - 1];
    order[at] = i;
  }
  return order;
}

// The load from global memory that a store to shared memory copies, or NULL.
static const Event *copied_load(const MatrixModel *model, const Event *store) {
  const Event *load = matrix_event(model, (int)store->a);
  bool copies = store->kind == EVENT_STORE && store->a && load->kind == EVENT_LOAD &&
                !(load->flags & EVENT_OUT_OF_BOUNDS) &&
                matrix_buffer(model, store->buffer)->space == SPACE_SHARED &&
                matrix_buffer(model, load->buffer)->space == SPACE_GLOBAL;
  return copies && model->panel_of[load->buffer] >= 0 ? load : NULL;
}

static void add_access(Arena *arena, MatrixModel *model, int id) {
  const Event *event = matrix_event(model, id);
  MatrixPanel *panel = &model->panels[model->panel_of[event->buffer]];
  ARRAY_PUSH(arena, panel->accesses, id);
  if (event->flags & EVENT_OUT_OF_BOUNDS) {
    *(event->index < 0 ? &panel->strays_above : &panel->strays_below) = true;
    return;
  }
  const Event *load = copied_load(model, event);
  panel->is_tile |= load && shape_is_matrix(model->panels[model->panel_of[load->buffer]].shape);
  panel->is_result |= event->kind == EVENT_STORE && panel->buffer->space == SPACE_GLOBAL &&
                      panel->shape.rows * panel->shape.columns > 0 &&
                      (model->analysis->trace->program
                           ? panel->shape.rows > 1
                           : panel->buffer->role == ROLE_OUTPUT && panel->buffer->rows > 0);
}

static void list_accesses(Arena *arena, Arena *scratch, MatrixModel *model) {
  const Analysis *analysis = model->analysis;
  int count = analysis->trace->events.count;
  Grouping by_step =
      grouping_of(scratch, analysis->event_steps + 1, 1, count, analysis->steps.count);
  for (int i = 0; i < count - 1; i++) {
    int id = by_step.members[i];
    if (is_kernels_access(analysis, id) && model->panel_of[matrix_event(model, id)->buffer] >= 0)
      add_access(arena, model, id);
  }
}

static void count_uses(Arena *scratch, MatrixModel *model) {
  int cells = cell_count(model->analysis);
  int *reads = ARENA_ARRAY(scratch, int, cells), *uses = ARENA_ARRAY(scratch, int, cells);
  bool has_reuse = false;
  bool has_result = model->analysis->trace->program || analysis_makes_matrix(model->analysis);
  for (const MatrixPanel *panel = model->panels; panel < model->panels + model->panel_count;
       panel++) {
    for (int i = 0; i < panel->accesses.count; i++) {
      const Event *load = matrix_event(model, panel->accesses.items[i]);
      if (load->kind != EVENT_LOAD || load->flags & EVENT_OUT_OF_BOUNDS) continue;
      const Event *first = load->a ? copied_load(model, matrix_event(model, (int)load->a)) : NULL;
      reads[cell_number(model, (Cell){load->buffer, load->index})]++;
      if (first) uses[cell_number(model, (Cell){first->buffer, first->index})]++;
    }
  }
  for (MatrixPanel *panel = model->panels; panel < model->panels + model->panel_count; panel++) {
    if (panel->buffer->space != SPACE_GLOBAL || !has_result) continue;
    int first = cell_number(model, (Cell){(int)(panel->buffer - matrix_buffer(model, 0)), 0});
    for (int i = first, usual = 0; i < first + panel->buffer->length; i++) {
      panel->most_uses = int_max(panel->most_uses, int_max(reads[i], uses[i]));
      has_reuse |= panel->most_uses > 1;
      panel->has_heat |= reads[i] > 0;
      panel->is_read_unevenly |= usual && reads[i] && reads[i] != usual;
      if (reads[i]) usual = reads[i];
    }
  }
  model->only_moves = has_result && !has_reuse && model->analysis->counters.work == 0;
}

// A register that serves for several cells in turn is drawn in none.
static void pair_in_launch(Arena *scratch, MatrixModel *model, const Launch *launch) {
  int threads = launch->blocks * launch->threads;
  int *held = ARENA_ARRAY(scratch, int, threads), *stored = ARENA_ARRAY(scratch, int, threads);
  for (int id = launch->first_event; id < launch->first_event + launch->event_count; id++) {
    const Event *event = matrix_event(model, id);
    if (!event_writes_cell(event)) continue;
    MemorySpace space = matrix_buffer(model, event->buffer)->space;
    if (space == SPACE_REGISTER && !stored[event->thread]) held[event->thread] = id;
    if (space == SPACE_GLOBAL) stored[event->thread] = stored[event->thread] ? -1 : id;
  }
  for (int thread = 0; thread < threads; thread++) {
    if (!held[thread] || stored[thread] <= 0) continue;
    const Event *from = matrix_event(model, held[thread]),
                *to = matrix_event(model, stored[thread]);
    Cell pair[] = {{from->buffer, from->index}, {to->buffer, to->index}};
    model->partners[cell_number(model, pair[0])] = pair[1];
    model->partners[cell_number(model, pair[1])] = pair[0];
    model->has_registers = true;
  }
}

static void pair_registers(Arena *arena, Arena *scratch, MatrixModel *model) {
  const Trace *trace = model->analysis->trace;
  int cells = cell_count(model->analysis);
  model->partners = ARENA_ARRAY(arena, Cell, cells);
  for (int i = 0; i < cells; i++) model->partners[i] = NO_CELL;
  for (int i = 0; i < trace->launches.count; i++)
    if (trace->launches.items[i].kind == LAUNCH_KERNEL)
      pair_in_launch(scratch, model, &trace->launches.items[i]);
}

// As much as one block covers, or a tile holds.
static void choose_details(MatrixModel *model) {
  const Trace *trace = model->analysis->trace;
  int side = 0;
  bool has_tiles = false;
  for (int i = 0; i < model->panel_count; i++) has_tiles |= model->panels[i].is_tile;
  for (int i = 0; i < trace->launches.count; i++)
    if (trace->launches.items[i].block.y > 1)
      side = int_max(side, int_max((int)trace->launches.items[i].block.x,
                                   (int)trace->launches.items[i].block.y));
  for (int i = 0; i < model->panel_count; i++)
    if (model->panels[i].is_tile && model->panels[i].shape.rows <= MOST_WHOLE)
      side = int_max(side, (int)model->panels[i].shape.rows);
  side = side ? int_clamp(side, LEAST_DETAIL, MOST_DETAIL + 2) : USUAL_DETAIL;
  for (MatrixPanel *panel = model->panels; panel < model->panels + model->panel_count; panel++) {
    // Where a tile shows the numbers, the rest can have more of the room.
    panel->margin = has_tiles && !panel->is_tile ? 3 * side : side / 2;
    panel->detail_rows = panel->shape.rows > MOST_WHOLE ? side : (int)panel->shape.rows;
    panel->detail_columns = panel->shape.columns > MOST_WHOLE ? side : (int)panel->shape.columns;
  }
}

// The store nearest to the cell that was asked for, of the last result that the launch wrote.
static int nearest_store(const MatrixModel *model, const Launch *launch, const int cell[2]) {
  int best = 0;
  int64_t least = INT64_MAX;
  for (int p = model->panel_count - 1; p >= 0 && !best; p--) {
    const MatrixPanel *panel = &model->panels[p];
    int64_t row = (int64_t)(USUAL_ROW * (double)(panel->detail_rows - 1) + 0.5);
    int64_t column = (int64_t)(USUAL_COLUMN * (double)(panel->detail_columns - 1) + 0.5);
    if (cell[0]) row = cell[0] - 1, column = cell[1] - 1;
    for (int i = 0; i < panel->accesses.count; i++) {
      int id = panel->accesses.items[i];
      const Event *store = matrix_event(model, id);
      if (!(panel->is_result || (cell[0] && shape_is_matrix(panel->shape))) ||
          !event_writes_cell(store) || id < launch->first_event ||
          id >= launch->first_event + launch->event_count)
        continue;
      GridPlace place = matrix_place_of_event(model, store);
      int64_t distance = llabs(place.row - row) + llabs(place.column - column);
      if (distance <= least) best = id, least = distance;
    }
  }
  return best;
}

// For a launch whose record ends before any result is stored.
static int unfinished_seed(const MatrixModel *model, const Launch *launch) {
  int x = (int)(USUAL_COLUMN * launch->block.x), y = (int)(USUAL_ROW * launch->block.y);
  for (int id = launch->first_event; id < launch->first_event + launch->event_count; id++)
    if ((int)matrix_event(model, id)->thread == y * (int)launch->block.x + x)
      return matrix_goal_of(model, id);
  return 0;
}

static void choose_seeds(Arena *arena, MatrixModel *model, const FigureOptions *options) {
  const Analysis *analysis = model->analysis;
  const Trace *trace = analysis->trace;
  model->seeds = ARENA_ARRAY(arena, int, trace->launches.count);
  for (int i = 0; i < analysis->findings.count && !options->cell[0]; i++) {
    int event = analysis->findings.items[i].event;
    if (event && !model->seeds[matrix_launch_of(model, event)])
      model->seeds[matrix_launch_of(model, event)] = matrix_goal_of(model, event);
  }
  for (int i = 0; i < trace->launches.count; i++) {
    const Launch *launch = &trace->launches.items[i];
    if (launch->kind != LAUNCH_KERNEL) continue;
    if (!model->seeds[i]) model->seeds[i] = nearest_store(model, launch, options->cell);
    if (!model->seeds[i] && launch->block.y > 1) model->seeds[i] = unfinished_seed(model, launch);
  }
}

MatrixModel *matrix_model_new(Arena *arena, const Analysis *analysis,
                              const FigureOptions *options) {
  Arena *scratch = arena_new();
  MatrixModel *model = ARENA_NEW(arena, MatrixModel);
  model->analysis = analysis;
  model->panel_of = ARENA_ARRAY(arena, int, analysis->trace->buffers.count);
  add_panels(model, flow_order(scratch, analysis), options);
  list_accesses(arena, scratch, model);
  count_uses(scratch, model);
  pair_registers(arena, scratch, model);
  choose_details(model);
  choose_seeds(arena, model, options);
  arena_free(scratch);
  return model;
}
