// Findings on a matrix: a numbered ring on the cell, and the cells outside it that were asked for.

#include "figure/fault_sites.h"
#include "figure/matrix/painting.h"
#include "figure/panel/note.h"
#include "figure/signs.h"

// In sizes of a label.
static const float NUMBER_SIZE = 1.15F;

static bool is_reached(const MatrixView *view, const Finding *finding) {
  int step = fault_sites_step(view->analysis, finding);
  return step >= 0 && step <= view->shown_step;
}

// Every cell outside the array that has been asked for so far.
static void draw_strays(const MatrixPainting *painting, const PanelView *panel) {
  const MatrixView *view = painting->view;
  const Shades *fault = &painting->theme->roles[COLOR_FAULT];
  int columns = matrix_axis_slots(&panel->columns);
  bool *drawn = ARENA_ARRAY(painting->scene->arena, bool, 2 * columns);
  for (int i = 0; i < panel->panel->accesses.count; i++) {
    int id = panel->panel->accesses.items[i];
    const Event *event = matrix_event(view->model, id);
    if (view->analysis->event_steps[id] > view->shown_step) break;
    if (!(event->flags & EVENT_OUT_OF_BOUNDS)) continue;
    GridPlace place = matrix_place_of_event(view->model, event);
    bool *seen = &drawn[2 * matrix_axis_slot(&panel->columns, place.column) + (place.row < 0)];
    if (*seen) continue;
    *seen = true;
    Rect rect = rect_inset(matrix_place_rect(panel, place), 0.5F, 0.5F);
    sign_draw_hatch(painting->scene, rect, stroke_solid(fault->line, 1));
    scene_rect(painting->scene, rect, 0, NO_COLOR, stroke_solid(fault->strong, 1));
  }
}

static bool rect_of_finding(const MatrixView *view, const Finding *finding, Rect *rect) {
  const Event *event = matrix_event(view->model, finding->event);
  GridPlace place;
  const PanelView *panel = matrix_view_find(view, finding->cell, &place);
  if (event_is_access(event) && event->flags & EVENT_OUT_OF_BOUNDS &&
      view->model->panel_of[event->buffer] >= 0) {
    panel = &view->panels[view->model->panel_of[event->buffer]];
    place = matrix_place_of_event(view->model, event);
  }
  if (panel) *rect = matrix_place_rect(panel, place);
  return panel != NULL;
}

void matrix_draw_faults(const MatrixPainting *painting) {
  const MatrixView *view = painting->view;
  if (view->options->blank_computed) return;
  for (const PanelView *panel = view->panels; panel < view->panels + view->model->panel_count;
       panel++)
    if (panel->panel->strays_above || panel->panel->strays_below) draw_strays(painting, panel);
  float size =
      fmaxf(NUMBER_SIZE * view->layout->label_size, view->layout->least_label / NOTE_NUMBER_SHARE);
  Rect *discs = ARENA_ARRAY(painting->scene->arena, Rect, view->analysis->findings.count);
  for (int i = 0; i < view->analysis->findings.count; i++) {
    Rect rect;
    const Finding *finding = &view->analysis->findings.items[i];
    if (!is_reached(view, finding) || !rect_of_finding(view, finding, &rect)) continue;
    matrix_draw_ring(painting, rect, painting->theme->roles[COLOR_FAULT].strong, 3);
    // On a corner, where it hides no number.
    float own = view->layout->least_label > 0
                    ? size
                    : fminf(size, fmaxf(0.62F * rect.height, 0.75F * size));
    discs[i] = (Rect){rect_right(rect) - own / 2, rect_bottom(rect) - own / 2, own, own};
    for (int earlier = 0; earlier < i; earlier++)
      if (rect_overlaps(discs[i], discs[earlier])) discs[i].x = rect_right(discs[earlier]);
    if (matrix_is_in_sight(painting, rect_inset(discs[i], 0.2F * own, 0.2F * own)))
      note_draw_number(painting->scene, painting->theme, rect_center(discs[i]), own, i + 1, true);
  }
}
