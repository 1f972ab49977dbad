#include "figure/matrix/pointing.h"

#include "figure/matrix/view.h"

// How much further a cell seems when it is off the line that the cursor moves along.
static const float OFF_LINE = 3;

static Spot spot_of(const MatrixView *view, const MatrixSlot *slot) {
  if (slot->write < 0)
    return (Spot){.found = slot->cell.buffer >= 0, .cell = slot->cell, .write = -1};
  const Write *write = &view->analysis->writes.items[slot->write];
  return (Spot){.found = true, .cell = write->cell, .step = write->step, .write = slot->write};
}

// The cell in detail whose middle is nearest to `point`; with a `way`, of those that lie that way.
static Spot nearest(const MatrixView *view, Point point, Point way, Rect *rect) {
  Spot best = {0};
  float least = INFINITY;
  for (const PanelView *panel = view->panels; panel < view->panels + view->model->panel_count;
       panel++)
    for (int i = 0; i < panel->rows.count * panel->columns.count; i++) {
      int row = panel->rows.before + i / panel->columns.count;
      int column = panel->columns.before + i % panel->columns.count;
      Rect own = matrix_slot_rect(panel, row, column);
      Point offset = {rect_center(own).x - point.x, rect_center(own).y - point.y};
      float ahead = offset.x * way.x + offset.y * way.y;
      float distance = ahead + OFF_LINE * fabsf(offset.x * way.y - offset.y * way.x);
      if (way.x == 0 && way.y == 0)
        distance = hypotf(offset.x / own.width, offset.y / own.height);
      else if (ahead < 0.5F)
        continue;
      if (distance >= least || matrix_slot(panel, row, column)->cell.buffer < 0) continue;
      least = distance;
      best = spot_of(view, matrix_slot(panel, row, column));
      *rect = own;
    }
  return best;
}

Spot matrix_spot_at(const void *layout, const FigureOptions *options, Point point) {
  Arena *arena = arena_new();
  const MatrixView *view = matrix_view_new(arena, layout, options);
  Rect rect = {0};
  Spot spot = nearest(view, point, (Point){0, 0}, &rect);
  if (!rect_contains(rect, point) || !rect_contains(view->layout->field, point)) spot = (Spot){0};
  arena_free(arena);
  return spot;
}

static bool rect_in(const MatrixView *view, Cell cell, Rect *rect) {
  GridPlace place;
  const PanelView *panel = matrix_view_find(view, cell, &place);
  if (!panel || !matrix_place_is_detail(panel, place)) return false;
  *rect = matrix_place_rect(panel, place);
  return true;
}

bool matrix_spot_rect(const void *layout, const FigureOptions *options, Spot spot, Rect *rect) {
  Arena *arena = arena_new();
  bool is_shown = spot.found && rect_in(matrix_view_new(arena, layout, options), spot.cell, rect);
  arena_free(arena);
  return is_shown;
}

// The first cell in sight that the step wrote: the chosen thread's, if it wrote one.
static Spot first_spot(const MatrixView *view) {
  const Step *step = &view->analysis->steps.items[view->step];
  Spot spot = {0};
  Rect rect;
  for (int w = step->first_write; w < step->first_write + step->write_count; w++) {
    const Write *write = &view->analysis->writes.items[w];
    bool is_chosen = view->seed && write->event &&
                     matrix_event(view->model, write->event)->thread ==
                         matrix_event(view->model, view->seed)->thread;
    if ((spot.found && !is_chosen) || !rect_in(view, write->cell, &rect)) continue;
    spot = (Spot){.found = true, .cell = write->cell, .step = write->step, .write = w};
    if (is_chosen) break;
  }
  Rect first = view->panels[0].box.grid;
  return spot.found ? spot : nearest(view, (Point){first.x, first.y}, (Point){0, 0}, &rect);
}

Spot matrix_neighbor(const void *layout, const FigureOptions *options, Spot spot, int right,
                     int down) {
  Arena *arena = arena_new();
  const MatrixView *view = matrix_view_new(arena, layout, options);
  Rect rect;
  Spot next = spot.found && rect_in(view, spot.cell, &rect)
                  ? nearest(view, rect_center(rect), (Point){(float)right, (float)down}, &rect)
                  : first_spot(view);
  arena_free(arena);
  return next.found ? next : spot;
}

// How far to scroll for a cell to have another's room on each side of it.
static float shift_for(float start, float size, float field_start, float field_size) {
  float margin = fminf(size, fmaxf(0, field_size - size) / 2);
  return fminf(0, start - margin - field_start) +
         fmaxf(0, start + size + margin - field_start - field_size);
}

Point matrix_pan_to_spot(const void *layout, const FigureOptions *options, Spot spot) {
  const MatrixLayout *own = layout;
  Point pan = {float_clamp(options->pan.x, 0, own->pan_limit.x),
               float_clamp(options->pan.y, 0, own->pan_limit.y)};
  Rect rect;
  if (!matrix_spot_rect(layout, options, spot, &rect)) return pan;
  pan.x += shift_for(rect.x, rect.width, own->field.x, own->field.width);
  pan.y += shift_for(rect.y, rect.height, own->field.y, own->field.height);
  return (Point){float_clamp(pan.x, 0, own->pan_limit.x), float_clamp(pan.y, 0, own->pan_limit.y)};
}

Point matrix_pan_to_step(const void *layout, const FigureOptions *options) {
  const MatrixLayout *own = layout;
  if (own->pan_limit.x == 0 && own->pan_limit.y == 0) return (Point){0, 0};
  return matrix_pan_to_spot(layout, options, matrix_neighbor(layout, options, (Spot){0}, 0, 0));
}

void matrix_zoom(void *layout, FigureOptions *options, Point point, float factor) {
  MatrixLayout *own = layout;
  Point at = {point.x + float_clamp(options->pan.x, 0, own->pan_limit.x),
              point.y + float_clamp(options->pan.y, 0, own->pan_limit.y)};
  // Words do not grow, so it is the nearest grid that holds still.
  int held = 0;
  float least = INFINITY;
  for (int i = 0; i < own->model->panel_count; i++) {
    Rect grid = own->boxes[i].grid;
    float distance = hypotf(at.x - float_clamp(at.x, grid.x, rect_right(grid)),
                            at.y - float_clamp(at.y, grid.y, rect_bottom(grid)));
    if (distance < least) least = distance, held = i;
  }
  Rect before = own->boxes[held].grid;
  matrix_set_zoom(own, own->zoom * factor);
  Rect after = own->boxes[held].grid;
  options->zoom = own->zoom;
  options->pan =
      (Point){float_clamp(after.x + (at.x - before.x) * after.width / before.width - point.x, 0,
                          own->pan_limit.x),
              float_clamp(after.y + (at.y - before.y) * after.height / before.height - point.y, 0,
                          own->pan_limit.y)};
}
