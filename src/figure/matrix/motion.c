// How values get from one panel to another: arrows at rest, and cells in flight.
#include "figure/matrix/painting.h"
#include "figure/signs.h"

// In sizes of a label.
static const float ARROW_HEAD = 0.62F, ARROW_CLEARANCE = 0.3F;
enum { MOST_FLIGHTS = 2048 };

typedef struct {
  const PanelView *from, *to;
  Rect start, end;
  int write;  // The value that travels.
  bool is_operand;
} Flight;

typedef ARRAY(Flight) Flights;

// Copies by the chosen block, and the lit thread's operands.
static Flights flights_of(const MatrixPainting *painting) {
  const MatrixView *view = painting->view;
  const Step *step = &view->analysis->steps.items[view->step];
  Flights flights = {0};
  for (int w = step->first_write; view->step && w < step->first_write + step->write_count; w++) {
    const Write *write = &view->analysis->writes.items[w];
    GridPlace start, end;
    const PanelView *to = matrix_view_find(view, write->cell, &end);
    bool is_lit = painting->lit && matrix_event(view->model, write->event)->thread ==
                                       matrix_event(view->model, painting->lit)->thread;
    bool is_operand = write->source_count > 1 && is_lit;
    if (!to || !matrix_view_is_own_block(view, write->event) ||
        (write->source_count > 1 && painting->lit && !is_lit))
      continue;
    for (int i = 0; i < write->source_count && flights.count < MOST_FLIGHTS; i++) {
      Source source = view->analysis->sources.items[write->first_source + i];
      const PanelView *from = matrix_view_find(view, source.from, &start);
      // A value that has since been replaced has no cell to leave from.
      if (!from || source.write < 0 ||
          source.write < analysis_write_at(view->analysis, source.from, view->step - 1) ||
          (from == to && start.row == end.row && start.column == end.column))
        continue;
      ARRAY_PUSH(painting->scene->arena, flights,
                 (Flight){from, to, matrix_place_rect(from, start), matrix_place_rect(to, end),
                          source.write, is_operand});
    }
  }
  return flights;
}

static float between(float from, float to, float share) {
  return from + share * (to - from);
}

void matrix_draw_flights(const MatrixPainting *painting, float fraction) {
  Flights flights = flights_of(painting);
  float share = fraction * fraction * (3 - 2 * fraction);
  for (int i = 0; i < flights.count; i++) {
    const Flight *flight = &flights.items[i];
    Rect a = flight->start, b = flight->end;
    matrix_draw_flying(painting, flight->to,
                       (Rect){between(a.x, b.x, share), between(a.y, b.y, share),
                              between(a.width, b.width, share), between(a.height, b.height, share)},
                       flight->write, flight->is_operand);
  }
}

// Where an arrow meets a panel that has `cells` in it: under or over it, or at its side.
static Point port_of(const MatrixPainting *painting, const PanelView *panel, Point cells,
                     Point out) {
  float clearance = ARROW_CLEARANCE * painting->view->layout->label_size;
  Rect box = panel->panel->is_tile ? painting->view->frame : panel->box.box;
  if (out.y != 0)
    return (Point){cells.x, out.y > 0 ? rect_bottom(box) + clearance : box.y - clearance};
  if (!panel->panel->is_tile) box.width = rect_right(panel->box.grid) - box.x;
  return (Point){out.x > 0 ? rect_right(box) + clearance : box.x - clearance, cells.y};
}

// Whether no other panel stands between two of one line.
static bool is_clear_between(const MatrixView *view, const PanelView *a, const PanelView *b) {
  float left = fminf(a->box.box.x, b->box.box.x), right = fmaxf(a->box.box.x, b->box.box.x);
  for (const PanelView *other = view->panels; other < view->panels + view->model->panel_count;
       other++)
    if (!other->panel->is_tile && other->box.box.x > left && other->box.box.x < right &&
        other->box.grid.y == a->box.grid.y)
      return false;
  return true;
}

// Whether no other panel stands between a matrix and the tiles under it.
static bool is_clear_under(const MatrixView *view, const PanelView *matrix) {
  for (const PanelView *other = view->panels; other < view->panels + view->model->panel_count;
       other++)
    if (!other->panel->is_tile && other->box.box.y >= rect_bottom(matrix->box.box)) return false;
  return true;
}

static void draw_arrow(const MatrixPainting *painting, const PanelView *from, const PanelView *to,
                       Point start, Point end, ArrowKind kind) {
  const MatrixView *view = painting->view;
  bool is_level = fabsf(from->box.grid.y - to->box.grid.y) < 1;
  if (is_level ? !is_clear_between(view, from, to)
               : !is_clear_under(view, from->panel->is_tile ? to : from))
    return;
  Point way =
      is_level ? (Point){end.x > start.x ? 1.0F : -1, 0} : (Point){0, end.y > start.y ? 1.0F : -1};
  float head = ARROW_HEAD * view->layout->label_size;
  Point tip = port_of(painting, to, end, (Point){-way.x, -way.y});
  start = port_of(painting, from, start, way);
  end = (Point){tip.x - way.x * head, tip.y - way.y * head};
  float bend = 0.7F * (is_level ? fabsf(end.x - start.x) : fabsf(end.y - start.y));
  Point curve[] = {start,
                   {start.x + way.x * bend, start.y + way.y * bend},
                   {end.x - way.x * bend, end.y - way.y * bend},
                   end};
  Color color = painting->theme->roles[COLOR_BLOCK].strong;
  scene_curve(painting->scene, curve, 4,
              (Stroke){color, 2.2F * matrix_line_scale(painting), sign_arrow_style(kind)});
  sign_draw_arrowhead(painting->scene, tip, way, head, color);
}

void matrix_draw_arrows(const MatrixPainting *painting) {
  const MatrixView *view = painting->view;
  if (view->frame.width == 0) return;
  Flights flights = flights_of(painting);
  const PanelView *last = view->panels + view->model->panel_count;
  for (const PanelView *from = view->panels; from < last; from++)
    for (const PanelView *to = view->panels; to < last; to++) {
      Point start = {0, 0}, end = {0, 0};
      float count = 0;
      for (int i = 0; from->panel->is_tile != to->panel->is_tile && i < flights.count; i++) {
        const Flight *flight = &flights.items[i];
        if (flight->from != from || flight->to != to || flight->is_operand) continue;
        count++;
        start =
            (Point){start.x + rect_center(flight->start).x, start.y + rect_center(flight->start).y};
        end = (Point){end.x + rect_center(flight->end).x, end.y + rect_center(flight->end).y};
      }
      if (count > 0)
        draw_arrow(painting, from, to, (Point){start.x / count, start.y / count},
                   (Point){end.x / count, end.y / count}, ARROW_COPY);
    }
}
