#include "figure/matrix/view.h"

#include "base/integers.h"
#include "figure/fault_sites.h"

static const float STRAY_GAP = 3, LEAST_STRAY = 6;
enum { MOST_SLICES = 48 };

static int64_t clamped(int64_t value, int64_t low, int64_t high) {
  return value > high ? (high > low ? high : low) : value < low ? low : value;
}

int matrix_axis_slot(const MatrixAxis *axis, int64_t index) {
  index = clamped(index, 0, axis->length - 1);
  int64_t end = axis->first + axis->count;
  if (index < axis->first) return (int)(index * axis->before / axis->first);
  if (index < end) return axis->before + (int)(index - axis->first);
  return axis->before + axis->count + (int)((index - end) * axis->after / (axis->length - end));
}

float matrix_axis_edge(const MatrixAxis *axis, int slot) {
  int cells = int_clamp(slot - axis->before, 0, axis->count);
  return axis->start + (float)cells * axis->pitch + (float)(slot - cells) * axis->slice;
}

MatrixSlot *matrix_slot_at(const PanelView *panel, GridPlace place) {
  return matrix_slot(panel, matrix_axis_slot(&panel->rows, place.row),
                     matrix_axis_slot(&panel->columns, place.column));
}

Rect matrix_slot_rect(const PanelView *panel, int row, int column) {
  float x = matrix_axis_edge(&panel->columns, column), y = matrix_axis_edge(&panel->rows, row);
  return (Rect){x, y, matrix_axis_edge(&panel->columns, column + 1) - x,
                matrix_axis_edge(&panel->rows, row + 1) - y};
}

Rect matrix_place_rect(const PanelView *panel, GridPlace place) {
  Rect rect = matrix_slot_rect(panel, matrix_axis_slot(&panel->rows, place.row),
                               matrix_axis_slot(&panel->columns, place.column));
  if (place.row >= 0 && place.row < panel->rows.length) return rect;
  rect.height = fmaxf(panel->rows.pitch, LEAST_STRAY);
  rect.y = place.row < 0 ? panel->box.grid.y - STRAY_GAP - rect.height
                         : rect_bottom(panel->box.grid) + STRAY_GAP;
  return rect;
}

bool matrix_place_is_detail(const PanelView *panel, GridPlace place) {
  return matrix_axis_is_detail(&panel->rows, matrix_axis_slot(&panel->rows, place.row)) &&
         matrix_axis_is_detail(&panel->columns, matrix_axis_slot(&panel->columns, place.column));
}

static bool is_cell(const MatrixView *view, Cell cell) {
  return cell.buffer >= 0 && cell.buffer < view->analysis->trace->buffers.count &&
         cell.index >= 0 && cell.index < matrix_buffer(view->model, cell.buffer)->length;
}

// A register's is its partner.
static Cell drawn_cell(const MatrixView *view, Cell cell) {
  if (!is_cell(view, cell)) return NO_CELL;
  if (view->model->panel_of[cell.buffer] < 0) cell = matrix_partner(view->model, cell);
  return cell.buffer >= 0 && view->model->panel_of[cell.buffer] >= 0 ? cell : NO_CELL;
}

const PanelView *matrix_view_find(const MatrixView *view, Cell cell, GridPlace *place) {
  cell = drawn_cell(view, cell);
  if (cell.buffer < 0) return NULL;
  const PanelView *panel = &view->panels[view->model->panel_of[cell.buffer]];
  if (panel->buffer != cell.buffer || cell.index < panel->first_cell ||
      cell.index >= panel->first_cell + panel->cell_count)
    return NULL;
  *place = matrix_place_of(view->model, cell);
  return panel;
}

int matrix_view_store_of(const MatrixView *view, Cell cell) {
  const Analysis *analysis = view->analysis;
  cell = drawn_cell(view, cell);
  if (cell.buffer < 0) return 0;
  const int *starts =
      &analysis->history.starts[analysis->buffer_first_cell[cell.buffer] + cell.index];
  int store = 0;
  for (int i = starts[0]; i < starts[1]; i++) {
    const Write *write = &analysis->writes.items[analysis->history.members[i]];
    if (!write->event || matrix_launch_of(view->model, write->event) != view->launch) continue;
    if (!store || write->step <= view->step) store = write->event;
  }
  return store;
}

bool matrix_view_is_own_block(const MatrixView *view, int event) {
  const Launch *launch = &view->analysis->trace->launches.items[view->launch];
  return event >= launch->first_event && event < launch->first_event + launch->event_count &&
         (int)matrix_event(view->model, event)->thread / launch->threads == view->block;
}

// The step's own, or the last before it, or the first.
static int kernel_launch(const Analysis *analysis, int step) {
  const Launch *launches = analysis->trace->launches.items;
  int count = analysis->trace->launches.count, own = int_max(analysis->steps.items[step].launch, 0);
  for (int i = own; i >= 0; i--)
    if (launches[i].kind == LAUNCH_KERNEL) return i;
  for (int i = own; i < count; i++)
    if (launches[i].kind == LAUNCH_KERNEL) return i;
  return 0;
}

static int chosen_seed(const MatrixView *view) {
  const FigureOptions *options = view->options;
  int seed = options->selected.found ? matrix_view_store_of(view, options->selected.cell) : 0;
  for (int i = 0; !seed && i < options->mark_count; i++)
    if (options->marks[i].kind == MARK_ASKED || options->marks[i].kind == MARK_RIGHT)
      seed = matrix_view_store_of(view, options->marks[i].cell);
  if (seed) return seed;
  int focus =
      options->cell[0] ? 0 : fault_sites_focus(view->analysis, options->finding, view->step);
  int event = focus ? view->analysis->findings.items[focus - 1].event : 0;
  if (event && matrix_launch_of(view->model, event) == view->launch)
    return matrix_goal_of(view->model, event);
  return view->model->seeds[view->launch];
}

typedef struct {
  GridPlace low, high, own;
} Reach;

// What the block touched in its latest step to touch the panel, or will in its first.
static Reach reach_in(const MatrixView *view, const MatrixPanel *panel) {
  Reach reach = {0};
  int step = -1;
  bool has_own = false;
  for (int i = 0; i < panel->accesses.count; i++) {
    int id = panel->accesses.items[i], own_step = view->analysis->event_steps[id];
    const Event *event = matrix_event(view->model, id);
    if (step >= 0 && own_step > int_max(step, view->step)) break;
    if (!matrix_view_is_own_block(view, id) || event->flags & EVENT_OUT_OF_BOUNDS) continue;
    GridPlace place = matrix_place_of_event(view->model, event);
    if (own_step != step) reach = (Reach){place, place, place}, has_own = false;
    step = own_step;
    if (place.row < reach.low.row) reach.low.row = place.row;
    if (place.row > reach.high.row) reach.high.row = place.row;
    if (place.column < reach.low.column) reach.low.column = place.column;
    if (place.column > reach.high.column) reach.high.column = place.column;
    if (!has_own && view->seed && event->thread == matrix_event(view->model, view->seed)->thread)
      reach.own = place, has_own = true;
  }
  return reach;
}

static MatrixAxis axis_of(int64_t length, int count, int64_t low, int64_t high, int64_t own) {
  MatrixAxis axis = {.length = length, .count = count};
  int64_t rest = length - count;
  if (rest <= 0) return axis;
  axis.first = clamped(clamped(own - count / 2, low, high - count + 1), 0, rest);
  int slices = (int)clamped(rest, 0, MOST_SLICES);
  axis.before = (int)clamped((axis.first * slices + rest / 2) / rest, axis.first > 0,
                             slices - (axis.first < rest));
  axis.after = slices - axis.before;
  return axis;
}

static void stretch(MatrixAxis *axis, const MatrixPanel *panel, float start, float pitch) {
  axis->start = start;
  axis->pitch = pitch;
  axis->slice = pitch * (float)matrix_margin(panel, axis->length - axis->count) /
                (float)int_max(axis->before + axis->after, 1);
}

// Of the buffers that take turns in a panel: the launch's own, or the last before it, or the first.
static int buffer_in(const MatrixView *view, int panel) {
  int chosen = -1;
  for (int i = 0; i < view->analysis->trace->buffers.count; i++)
    if (view->model->panel_of[i] == panel &&
        (chosen < 0 || matrix_buffer(view->model, i)->launch <= view->launch))
      chosen = i;
  return chosen;
}

static void fill_slots(Arena *arena, const MatrixView *view, PanelView *panel) {
  int count = matrix_axis_slots(&panel->rows) * matrix_axis_slots(&panel->columns);
  panel->slots = ARENA_ARRAY(arena, MatrixSlot, count);
  for (int i = 0; i < count; i++) panel->slots[i] = (MatrixSlot){.cell = NO_CELL, .write = -1};
  for (int i = 0; i < panel->cell_count; i++) {
    Cell cell = {panel->buffer, panel->first_cell + i};
    MatrixSlot *slot = matrix_slot_at(panel, matrix_place_of(view->model, cell));
    int write = int_max(
        analysis_write_at(view->analysis, cell, view->shown_step),
        analysis_write_at(view->analysis, matrix_partner(view->model, cell), view->shown_step));
    // A register and the cell that it goes to may be written in one step.
    if (write >= 0 && view->analysis->writes.items[write].cell.buffer != cell.buffer) {
      int own = analysis_write_at(view->analysis, cell, view->shown_step);
      if (own >= 0 &&
          view->analysis->writes.items[own].step == view->analysis->writes.items[write].step)
        write = own;
    }
    if (slot->cell.buffer < 0 || write > slot->write) slot->cell = cell, slot->write = write;
  }
}

static Rect panned(const MatrixView *view, Rect rect) {
  return (Rect){rect.x - view->pan.x, rect.y - view->pan.y, rect.width, rect.height};
}

static void view_panel(Arena *arena, MatrixView *view, int index) {
  const MatrixPanel *own = &view->model->panels[index];
  PanelView *panel = &view->panels[index];
  *panel = (PanelView){
      .panel = own, .box = view->layout->boxes[index], .buffer = buffer_in(view, index)};
  panel->box.box = panned(view, panel->box.box);
  panel->box.grid = panned(view, panel->box.grid);
  panel->box.words = panned(view, panel->box.words);
  const Buffer *buffer = matrix_buffer(view->model, panel->buffer);
  panel->cell_count = buffer_period(buffer);
  if (buffer->block_length && (view->block + 1) * buffer->block_length <= buffer->length)
    panel->first_cell = view->block * buffer->block_length;
  bool is_whole = own->detail_rows == own->shape.rows && own->detail_columns == own->shape.columns;
  Reach reach = is_whole ? (Reach){0} : reach_in(view, own);
  panel->rows =
      axis_of(own->shape.rows, own->detail_rows, reach.low.row, reach.high.row, reach.own.row);
  panel->columns = axis_of(own->shape.columns, own->detail_columns, reach.low.column,
                           reach.high.column, reach.own.column);
  stretch(&panel->rows, own, panel->box.grid.y, panel->box.cell_height);
  stretch(&panel->columns, own, panel->box.grid.x, panel->box.cell_width);
  fill_slots(arena, view, panel);
}

MatrixView *matrix_view_new(Arena *arena, const MatrixLayout *layout,
                            const FigureOptions *options) {
  const Analysis *analysis = layout->model->analysis;
  MatrixView *view = ARENA_NEW(arena, MatrixView);
  *view = (MatrixView){.layout = layout,
                       .model = layout->model,
                       .analysis = analysis,
                       .options = options,
                       .step = int_clamp(options->step, 0, analysis->steps.count - 1),
                       .pan = {float_clamp(options->pan.x, 0, layout->pan_limit.x),
                               float_clamp(options->pan.y, 0, layout->pan_limit.y)}};
  view->shown_step = int_max(view->step - options->moving, 0);
  view->launch = kernel_launch(analysis, view->step);
  view->seed = chosen_seed(view);
  if (view->seed)
    view->block = (int)matrix_event(view->model, view->seed)->thread /
                  analysis->trace->launches.items[view->launch].threads;
  view->frame = panned(view, layout->frame);
  for (int i = 0; i < view->model->panel_count; i++) view_panel(arena, view, i);
  return view;
}
