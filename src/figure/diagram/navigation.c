#include "figure/diagram/navigation.h"

#include <math.h>

#include "base/integers.h"
#include "figure/diagram/fitting.h"
#include "figure/diagram/viewport.h"

static const float WIDEST_ZOOMED_PITCH = 150, LEAST_TOP_ZOOM = 2;
// How far across the column that is followed comes to stand.
static const float PLACE_GOING_RIGHT = 0.2F, PLACE_GOING_LEFT = 0.7F;
// In columns, from the viewport's bounds to the first cell that is wholly in sight.
static const float WHOLLY_IN_SIGHT = 1.49F;

static Spot nearest_spot(const Viewport *view, int strip_index, float column, float low,
                         float high) {
  const Graph *graph = view->diagram->graph;
  const Strip *strip = &graph->strips.items[strip_index];
  Spot spot = {0};
  if (strip->kind == STRIP_EXPECTED || viewport_is_future(view, strip_index)) return spot;
  Arena *scratch = arena_new();
  StripCells slots = {0};
  graph_slots(scratch, graph, strip_index, low, high, 0, &slots);
  float best = INFINITY;
  for (const StripCell *slot = slots.items; slot && slot < slots.items + slots.count; slot++) {
    if (fabsf(slot->column - column) >= best) continue;
    best = fabsf(slot->column - column);
    spot = (Spot){true, slot->cell, strip->state_step, slot->write, .strip_hint = strip_index + 1};
  }
  arena_free(scratch);
  return spot;
}

Spot navigation_spot_at(const void *layout, const FigureOptions *options, Point point) {
  const Diagram *diagram = layout;
  Viewport view = viewport_of(diagram, options);
  if (point.x < diagram->grid.x || point.x > rect_right(diagram->grid)) return (Spot){0};
  float column = viewport_column(&view, point.x);
  float reach = fmaxf(0.5F, 2 / diagram->pitch);
  for (int s = viewport_next(&view, -1); s < view.end; s = viewport_next(&view, s)) {
    float top = viewport_top(&view, s);
    if (point.y >= top - 2 && point.y <= top + diagram->cell_height + 2)
      return nearest_spot(&view, s, column, column - reach, column + reach);
  }
  return (Spot){0};
}

bool navigation_spot_rect(const void *layout, const FigureOptions *options, Spot spot, Rect *rect) {
  const Diagram *diagram = layout;
  Viewport view = viewport_of(diagram, options);
  Position position = viewport_locate(&view, spot);
  if (position.strip >= 0) *rect = viewport_cell(&view, position);
  return position.strip >= 0;
}

// The first new cell of the current step.
static Position first_written(const Viewport *view) {
  const Graph *graph = view->diagram->graph;
  for (int s = graph->first_strip[view->step]; s < graph->first_strip[view->step + 1]; s++) {
    const Strip *strip = &graph->strips.items[s];
    for (int i = 0; strip->kind == STRIP_WRITTEN && i < strip->wire_count; i++) {
      const Wire *wire = &graph->wires.items[strip->first_wire + i];
      if (!wire->quiet) return (Position){s, wire->to};
    }
    if (strip->kind == STRIP_WRITTEN && strip->write_count)
      return (Position){s, graph->homes[strip->first_write].column};
  }
  return NOWHERE;
}

Spot navigation_neighbor(const void *layout, const FigureOptions *options, Spot spot, int right,
                         int down) {
  const Diagram *diagram = layout;
  const Graph *graph = diagram->graph;
  if (!graph->strips.count) return (Spot){0};
  Viewport view = viewport_of(diagram, options);
  Position at = viewport_locate(&view, spot);
  if (at.strip < 0 || viewport_is_future(&view, at.strip)) {
    at = first_written(&view);
    return at.strip < 0 ? (Spot){0} : nearest_spot(&view, at.strip, at.column, -1, INFINITY);
  }
  Spot next = {0};
  if (right > 0) next = nearest_spot(&view, at.strip, at.column, at.column + 0.5F, INFINITY);
  if (right < 0) next = nearest_spot(&view, at.strip, at.column, -1, at.column - 0.5F);
  int first = graph->view == VIEW_STEP ? view.first : graph->first_strip[0];
  int end = graph->view == VIEW_STEP ? view.end : graph->first_strip[view.step + 1];
  for (int s = at.strip + down; down && !next.found && s >= first && s < end; s += down)
    next = nearest_spot(&view, s, at.column, -1, INFINITY);
  return next.found ? next : spot;
}

// Turns a page rather than creeping, so that most steps move nothing.
static float scroll_to_strips(const Viewport *view, int first, int last) {
  const Diagram *diagram = view->diagram;
  if (diagram->graph->view == VIEW_STEP) return 0;
  int top = view->first;
  first = int_max(first, diagram->pinned_end);
  if (last < diagram->pinned_end) return 0;
  if (last >= view->end) {
    top = int_min(first, diagram->last_top);
    while (top < diagram->last_top && layout_end_of_sight(diagram, top) <= last) top++;
  } else if (first < view->first) {
    while (top > diagram->pinned_end && layout_end_of_sight(diagram, top - 1) > last) top--;
  }
  return layout_scroll_of(diagram, top);
}

// Starts on a whole column, with `column` about `share` of the way across.
static float pan_placing(const Viewport *view, float column, float share) {
  const Diagram *diagram = view->diagram;
  float first = roundf(column - share * diagram->grid.width / diagram->pitch);
  return fminf(diagram->pitch * diagram->column_starts[(int)fmaxf(first, 0)],
               layout_pan_limit(diagram).x);
}

// Leaves most of the room on the side that it is heading for.
static float pan_to_column(const Viewport *view, float column) {
  const Diagram *diagram = view->diagram;
  float x = viewport_x(view, column) - diagram->grid.x, half = diagram->pitch / 2;
  if (x >= half - SLACK && x <= diagram->grid.width - half + SLACK) return view->pan_x;
  return pan_placing(view, column, x < half ? PLACE_GOING_LEFT : PLACE_GOING_RIGHT);
}

static bool is_own_write(const Strip *strip, int write) {
  return write >= strip->first_write && write < strip->first_write + strip->write_count;
}

static bool step_writes_in_sight(const Viewport *view) {
  const Graph *graph = view->diagram->graph;
  const Step *step = &view->diagram->analysis->steps.items[view->step];
  for (int w = step->first_write; w < step->first_write + step->write_count; w++) {
    Position home = graph->homes[w];
    if (home.column >= view->low_column + WHOLLY_IN_SIGHT &&
        home.column <= view->high_column - WHOLLY_IN_SIGHT && home.strip >= 0 &&
        !graph_is_carried(graph, &graph->strips.items[home.strip], home.column) &&
        is_own_write(&graph->strips.items[home.strip], w))
      return true;
  }
  return false;
}

Point navigation_pan_to_step(const void *layout, const FigureOptions *options) {
  const Diagram *diagram = layout;
  const Graph *graph = diagram->graph;
  if (!graph->strips.count) return (Point){0, 0};
  Viewport view = viewport_of(diagram, options);
  Position written = first_written(&view);
  int last = graph->first_strip[viewport_page(diagram, options) + 1] - 1;
  Point pan = {view.pan_x, scroll_to_strips(&view, graph->first_strip[view.step] - 1, last)};
  if (written.strip < 0) return pan;
  // A run that crawls along a diagonal turns its page both ways at once.
  if (diagram->crawls && last >= view.end)
    pan.x = pan_placing(&view, written.column, PLACE_GOING_RIGHT);
  else if (!step_writes_in_sight(&view))
    pan.x = pan_to_column(&view, written.column);
  return pan;
}

Point navigation_pan_to_spot(const void *layout, const FigureOptions *options, Spot spot) {
  const Diagram *diagram = layout;
  Viewport view = viewport_of(diagram, options);
  Position at = viewport_locate(&view, spot);
  if (at.strip < 0) return options->pan;
  bool shown = viewport_shows(&view, at.strip);
  return (Point){pan_to_column(&view, at.column),
                 shown ? options->pan.y : scroll_to_strips(&view, at.strip, at.strip)};
}

void navigation_zoom(void *layout, FigureOptions *options, Point point, float factor) {
  Diagram *diagram = layout;
  if (!diagram->graph->strips.count) return;
  Viewport before = viewport_of(diagram, options);
  float most = fmaxf(LEAST_TOP_ZOOM, WIDEST_ZOOMED_PITCH * diagram->zoom / diagram->pitch);
  options->zoom = float_clamp(fmaxf(options->zoom, 1) * factor, 1, most);
  int strip = before.first;
  while (strip + 1 < before.end && viewport_top(&before, strip + 1) <= point.y) strip++;
  float column = viewport_column(&before, point.x), top = viewport_top(&before, strip);

  const int *whole_columns = diagram->graph->whole_columns;
  int columns = diagram->graph->columns;
  fitting_set_zoom(diagram, options->zoom);
  if (whole_columns && !diagram->graph->whole_columns)
    column = (float)whole_columns[int_clamp((int)roundf(column), 0, columns - 1)];
  strip = int_min(strip, diagram->graph->strips.count - 1);
  Viewport after = {.diagram = diagram, .pinned_end = diagram->pinned_end};
  Point limit = layout_pan_limit(diagram);
  options->pan.x = float_clamp(viewport_x(&after, column) - point.x, 0, limit.x);
  options->pan.y = float_clamp(viewport_top(&after, strip) - top, 0, limit.y);
}
