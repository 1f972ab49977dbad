#include "figure/matrix/lighting.h"

#include <limits.h>

#include "base/integers.h"

typedef struct {
  MatrixView *view;
  const Launch *launch;
  int seed;
  bool *trail;  // For each event of the launch, from its first.
} Lighter;

static bool in_launch(const Lighter *lighter, int64_t id) {
  return id >= lighter->launch->first_event &&
         id < lighter->launch->first_event + lighter->launch->event_count;
}

static bool on_trail(const Lighter *lighter, int64_t id) {
  return in_launch(lighter, id) && lighter->trail[id - lighter->launch->first_event];
}

static void add_to_trail(Lighter *lighter, int64_t id) {
  if (in_launch(lighter, id)) lighter->trail[id - lighter->launch->first_event] = true;
}

// All that went into the seed.
static void trace_back(Lighter *lighter) {
  add_to_trail(lighter, lighter->seed);
  for (int id = lighter->seed; id >= lighter->launch->first_event; id--) {
    if (!on_trail(lighter, id)) continue;
    const Event *event = matrix_event(lighter->view->model, id);
    add_to_trail(lighter, event->a);
    if (event->kind == EVENT_OP) add_to_trail(lighter, event->b);
  }
}

// All that an input's cell went into.
static void trace_forward(Lighter *lighter, Cell cell) {
  for (int id = lighter->launch->first_event; in_launch(lighter, id); id++) {
    const Event *event = matrix_event(lighter->view->model, id);
    if ((event->kind == EVENT_LOAD && event->buffer == cell.buffer && event->index == cell.index) ||
        on_trail(lighter, event->a) || (event->kind == EVENT_OP && on_trail(lighter, event->b)))
      add_to_trail(lighter, id);
  }
}

static void find_trail(Lighter *lighter) {
  const FigureOptions *options = lighter->view->options;
  Spot spot = options->hovered.found   ? options->hovered
              : options->focused.found ? options->focused
                                       : options->selected;
  lighter->seed = spot.found ? matrix_view_store_of(lighter->view, spot.cell) : lighter->view->seed;
  if (lighter->seed)
    trace_back(lighter);
  else if (spot.found)
    trace_forward(lighter, spot.cell);
}

// NULL for an access to a cell that is not in sight.
static MatrixSlot *slot_of(const MatrixView *view, const PanelView *panel, const Event *event) {
  if (event->flags & EVENT_OUT_OF_BOUNDS || event->buffer != panel->buffer ||
      event->index < panel->first_cell || event->index >= panel->first_cell + panel->cell_count)
    return NULL;
  return matrix_slot_at(panel, matrix_place_of_event(view->model, event));
}

// Whether an access is of the value that its slot shows. A tile's cell holds one after another.
static bool is_of_shown_value(const MatrixView *view, const MatrixSlot *slot, int id) {
  const Event *event = matrix_event(view->model, id);
  int store = slot->write < 0 ? -1 : view->analysis->writes.items[slot->write].event;
  return store == (event->kind == EVENT_STORE ? id : (int)event->a);
}

static void light_access(const Lighter *lighter, const PanelView *panel, MatrixSlot *slot, int id) {
  const MatrixView *view = lighter->view;
  const Event *event = matrix_event(view->model, id);
  bool is_now = view->analysis->event_steps[id] == view->step;
  if (panel->panel->is_result && event->kind == EVENT_STORE && in_launch(lighter, id)) {
    slot->regions[REGION_OWNER] = (int)event->thread / lighter->launch->threads + 1;
    if (launch_has_several_blocks(lighter->launch) && matrix_view_is_own_block(view, id))
      slot->regions[REGION_BLOCK] = 1;
  }
  if (!on_trail(lighter, id) || (panel->panel->is_tile && !is_of_shown_value(view, slot, id)))
    return;
  slot->regions[REGION_THREAD] = 1;
  slot->is_operand |= is_now && lighter->seed && event->kind == EVENT_LOAD &&
                      event->thread == matrix_event(view->model, lighter->seed)->thread;
}

static void light_panel(Arena *arena, const Lighter *lighter, PanelView *panel) {
  const MatrixView *view = lighter->view;
  int *reads = ARENA_ARRAY(arena, int, panel->cell_count);
  for (int i = 0; i < panel->panel->accesses.count; i++) {
    int id = panel->panel->accesses.items[i];
    const Event *event = matrix_event(view->model, id);
    MatrixSlot *slot = slot_of(view, panel, event);
    if (!slot) continue;
    light_access(lighter, panel, slot, id);
    bool counts = panel->panel->is_tile ? is_of_shown_value(view, slot, id)
                                        : view->analysis->event_steps[id] <= view->shown_step;
    if (event->kind == EVENT_LOAD && counts && !view->options->blank_computed)
      slot->reads = int_max(slot->reads, ++reads[event->index - panel->first_cell]);
  }
  panel->fewest_reads = INT_MAX;
  for (int i = 0; i < panel->cell_count; i++) {
    panel->fewest_reads = int_min(panel->fewest_reads, reads[i]);
    panel->most_reads = int_max(panel->most_reads, reads[i]);
  }
}

// Where the values that are in a tile, or on their way to it, came from.
static void light_sources(MatrixView *view, const PanelView *tile) {
  for (int i = 0; i < tile->cell_count; i++) {
    int write =
        analysis_write_at(view->analysis, (Cell){tile->buffer, tile->first_cell + i}, view->step);
    if (write < 0) continue;
    const Write *copy = &view->analysis->writes.items[write];
    GridPlace place;
    const PanelView *from =
        copy->kind == WRITE_COPY && copy->source_count
            ? matrix_view_find(view, view->analysis->sources.items[copy->first_source].from, &place)
            : NULL;
    if (!from || from->panel->is_tile) continue;
    matrix_slot_at(from, place)->regions[REGION_BLOCK] = 1;
    matrix_slot_at(from, place)->is_operand = false;
    matrix_slot_at(from, place)->is_leaving = copy->step == view->step;
  }
}

static int cost_of(const MatrixView *view, const PanelView *panel, int event) {
  WriteMemory cost = view->analysis->event_requests[event].cost;
  return panel->panel->buffer->space == SPACE_SHARED ? cost.bank_ways : cost.sectors;
}

int matrix_request_cost(const MatrixView *view, const PanelView *panel) {
  return cost_of(view, panel, panel->request);
}

Grade matrix_request_grade(const MatrixView *view, const PanelView *panel) {
  return overlay_grade(
      panel->panel->buffer->space == SPACE_SHARED ? OVERLAY_BANKS : OVERLAY_SECTORS,
      view->analysis->trace, view->analysis->event_requests[panel->request].cost);
}

static int64_t word_of(const MatrixView *view, Cell cell) {
  const Buffer *buffer = matrix_buffer(view->model, cell.buffer);
  int64_t stride = buffer->stride ? buffer->stride : PLAIN_CELL_BYTES;
  return (buffer_true_index(buffer, cell.index) * stride + buffer->offset) / PLAIN_CELL_BYTES;
}

int matrix_bank_of(const MatrixView *view, Cell cell) {
  return (int)(word_of(view, cell) % trace_banks(view->analysis->trace));
}

// The costliest of the latest step to use the panel. Among equals, one on the lit trail.
static int choose_request(const Lighter *lighter, const PanelView *panel) {
  const MatrixView *view = lighter->view;
  int best = 0, best_rank = 0;
  for (int i = 0; i < panel->panel->accesses.count; i++) {
    int id = panel->panel->accesses.items[i], step = view->analysis->event_steps[id];
    if (step > view->shown_step) break;
    if (!cost_of(view, panel, id) || !slot_of(view, panel, matrix_event(view->model, id)) ||
        !(matrix_view_is_own_block(view, id) || on_trail(lighter, id)))
      continue;
    int rank = 2 * cost_of(view, panel, id) + on_trail(lighter, id);
    if (!best || step > view->analysis->event_steps[best] || rank > best_rank)
      best = id, best_rank = rank;
  }
  return best;
}

static void light_request(const Lighter *lighter, PanelView *panel) {
  const MatrixView *view = lighter->view;
  const EventRequest *requests = view->analysis->event_requests;
  panel->request = choose_request(lighter, panel);
  int64_t sectors[WARP_LANES];
  int count = 0;
  for (int i = 0; panel->request && i < panel->panel->accesses.count; i++) {
    int id = panel->panel->accesses.items[i];
    const Event *event = matrix_event(view->model, id);
    if (requests[id].first_event != requests[panel->request].first_event) continue;
    slot_of(view, panel, event)->is_requested = true;
    if (count < WARP_LANES && panel->panel->buffer->space == SPACE_GLOBAL)
      sectors[count++] = word_of(view, (Cell){event->buffer, event->index}) / MEMORY_SECTOR_CELLS;
  }
  for (int i = 0; count && i < panel->cell_count; i++) {
    Cell cell = {panel->buffer, i};
    int64_t own = word_of(view, cell) / MEMORY_SECTOR_CELLS;
    for (int lane = 0; lane < count; lane++)
      if (sectors[lane] == own)
        matrix_slot_at(panel, matrix_place_of(view->model, cell))->regions[REGION_SECTOR] =
            lane + 1;
  }
}

int matrix_light(Arena *arena, MatrixView *view) {
  const Launch *launch = &view->analysis->trace->launches.items[view->launch];
  Lighter lighter = {view, launch, 0, ARENA_ARRAY(arena, bool, launch->event_count)};
  // A worksheet shows the blocks, but follows no thread and counts no reads.
  if (!view->options->blank_computed) find_trail(&lighter);
  PanelView *end = view->panels + view->model->panel_count;
  for (PanelView *panel = view->panels; panel < end; panel++) light_panel(arena, &lighter, panel);
  for (PanelView *panel = view->panels; panel < end; panel++) {
    if (panel->panel->is_tile) light_sources(view, panel);
    if (panel->panel->buffer->space == SPACE_SHARED ? view->layout->shows_banks
                                                    : view->layout->shows_sectors)
      light_request(&lighter, panel);
  }
  return lighter.seed;
}
