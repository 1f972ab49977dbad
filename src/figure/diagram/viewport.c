#include "figure/diagram/viewport.h"

#include <assert.h>

#include "base/integers.h"

static int current_step(const Diagram *diagram, const FigureOptions *options) {
  return int_clamp(options->step, 0, diagram->analysis->steps.count - 1);
}

// A question about the next step brings that step into sight. One further on would push away the
// values that answer it.
int viewport_page(const Diagram *diagram, const FigureOptions *options) {
  int step = current_step(diagram, options);
  for (int i = 0; i < options->mark_count && step + 1 < diagram->analysis->steps.count; i++)
    if (options->marks[i].kind == MARK_ASKED && options->marks[i].step == step + 1) return step + 1;
  return step;
}

static int first_in_sight(const Diagram *diagram, float pan) {
  int first = diagram->pinned_end;
  while (first < diagram->last_top &&
         layout_scroll_of(diagram, first) + layout_scroll_of(diagram, first + 1) < 2 * pan)
    first++;
  return first;
}

Viewport viewport_of(const Diagram *diagram, const FigureOptions *options) {
  const Graph *graph = diagram->graph;
  Viewport view = {.diagram = diagram,
                   .step = current_step(diagram, options),
                   .pinned_first = graph->first_strip[0],
                   .pinned_end = diagram->pinned_end,
                   .pan_x = float_clamp(options->pan.x, 0, layout_pan_limit(diagram).x)};
  if (!graph->strips.count) return view;
  if (graph->view == VIEW_STEP) {
    view.first = graph->first_strip[viewport_page(diagram, options)];
    view.end = graph->first_strip[viewport_page(diagram, options) + 1];
  } else {
    view.first = first_in_sight(diagram, options->pan.y);
    view.end = layout_end_of_sight(diagram, view.first);
    if (view.first > view.pinned_end)
      view.scroll_y = layout_scroll_of(diagram, view.first) - layout_break_height(diagram);
  }
  view.low_column = viewport_column(&view, diagram->grid.x) - 1;
  view.high_column = viewport_column(&view, rect_right(diagram->grid)) + 1;
  return view;
}

int viewport_next(const Viewport *view, int strip) {
  int next = int_max(strip + 1, view->pinned_first);
  return next < view->pinned_end ? next : int_max(next, view->first);
}

bool viewport_shows(const Viewport *view, int strip) {
  return (strip >= view->pinned_first && strip < view->pinned_end) ||
         (strip >= view->first && strip < view->end);
}

float viewport_top(const Viewport *view, int strip) {
  const Diagram *diagram = view->diagram;
  assert(strip >= 0 && strip < diagram->graph->strips.count);
  return diagram->grid.y + diagram->strips[strip].top -
         (strip < view->pinned_end ? 0 : view->scroll_y);
}

float viewport_x(const Viewport *view, float column) {
  const Diagram *diagram = view->diagram;
  int whole = int_clamp((int)column, 0, diagram->graph->columns - 1);
  const float *starts = &diagram->column_starts[whole];
  float stride = diagram->graph->whole_columns ? starts[1] - starts[0] : 1;
  float pitches = starts[0] + (column - (float)whole) * stride + 0.5F;
  return diagram->grid.x + pitches * diagram->pitch - view->pan_x;
}

float viewport_column(const Viewport *view, float x) {
  const Diagram *diagram = view->diagram;
  float pitches = (x - diagram->grid.x + view->pan_x) / diagram->pitch;
  int columns = diagram->graph->columns;
  Placement starts = {.count = columns, .columns = diagram->column_starts};
  int whole = int_clamp(placement_seek(&starts, pitches) - 1, 0, columns - 1);
  return (float)whole + pitches - diagram->column_starts[whole] - 0.5F;
}

Rect viewport_cell(const Viewport *view, Position position) {
  const Diagram *diagram = view->diagram;
  return (Rect){viewport_x(view, position.column) - diagram->cell_width / 2,
                viewport_top(view, position.strip), diagram->cell_width, diagram->cell_height};
}

bool viewport_is_future(const Viewport *view, int strip_index) {
  const Graph *graph = view->diagram->graph;
  const Strip *strip = &graph->strips.items[strip_index];
  // A strip that is shown again holds nothing new, so the step before may show it already.
  if (strip->kind == STRIP_REPEATED && strip->step <= view->step + 1)
    return strip->state_step > view->step;
  return strip->step > view->step;
}

Position viewport_locate(const Viewport *view, Spot spot) {
  const Graph *graph = view->diagram->graph;
  if (!spot.found) return NOWHERE;
  int hint = spot.strip_hint - 1;
  bool is_page = graph->view == VIEW_STEP;
  if (hint >= graph->first_strip[0] && hint < graph->strips.count &&
      graph->strips.items[hint].state_step == spot.step &&
      (!is_page || viewport_shows(view, hint))) {
    float column = graph_column(&graph->strips.items[hint], spot.cell);
    if (column >= 0) return (Position){hint, column};
  }
  return viewport_find(view, spot.cell, spot.step);
}

Position viewport_find(const Viewport *view, Cell cell, int step) {
  const Graph *graph = view->diagram->graph;
  Position position = graph_find(graph, cell, step);
  if (graph->view != VIEW_STEP || position.strip < 0 || viewport_shows(view, position.strip))
    return position;
  int write = analysis_write_at(graph->analysis, cell, step);
  for (int s = view->first; s < view->end; s++) {
    const Strip *strip = &graph->strips.items[s];
    float column = graph_column(strip, cell);
    if (column >= 0 && analysis_write_at(graph->analysis, cell, strip->state_step) == write)
      return (Position){s, column};
  }
  return NOWHERE;
}
