// Arrows. Each leaves its source's bottom, drops straight through empty cells or down the gutter
// beside numbers, and bends only in the gap above its target. Where cells are tiny, one arrow
// stands for its neighbours.
#include <math.h>

#include "figure/diagram/drawing.h"

// The least distance between arrows that are drawn in colour mode, by how much they matter.
static const float CURRENT_SPACING = 14, PAST_SPACING = 34;
static const float NARROWEST_PITCH_FOR_ALL = 9, WIDEST_TANGLED_PITCH = 40;
static const float STAGGER = 0.2F;
// At a line scale of 1.
static const float HEAD_LENGTH = 7.4F, PAST_WIDTH = 1.35F, QUIET_WIDTH = 1.1F, ADDRESS_WIDTH = 1.6F,
                   LIT_WIDTH = 2.6F, UNLIT_WIDTH = 1.2F;
// A head's width in its length, and its length in its gap.
static const float HEAD_WIDTH = 1.04F, MOST_HEAD_SHARE = 0.36F;
// The spacing of ports: in widths of a cell, in widths of a head, and the least air between heads.
static const float PORT_SPACING = 0.19F, MOST_PORT_SPACING = 0.4F, WIDEST_PORT_SPACING = 2.2F,
                   PORT_AIR = 1.5F;
// A wire into a gutter: where it leaves a cell, and how far down it has turned, in the cell's
// height and in the room below.
static const float CORNER_EXIT = 0.3F, GUTTER_TURN = 0.6F, MOST_GUTTER_TURN = 0.9F;
// How far a bend's controls reach, as a share of its height.
static const float GUTTER_TENSION = 0.6F, DROP_TENSION = 0.3F, BEND_TENSION = 0.72F;
// Shares of a label's size, of a gap, and of a wire's width.
static const float ENTRY_ABOVE = 0.3F, BUS_RISE = 0.55F, BUS_WIDTH = 2.6F, WAIT_WIDTH = 0.5F;
// How much of their colour wires that matter less have.
static const float ASIDE_STRENGTH = 0.45F, PAST_ADDRESS_STRENGTH = 0.75F;
// How far along a bend an address joins it, and the radius of its dot in widths of its wire.
static const float JOIN_PLACE = 0.16F, JOIN_DOT = 1.3F;
// Half a chip's width is its padding and a share of its text's; it lands within a share of the
// cell.
static const float CHIP_PADDING = 0.3F, CHIP_TEXT_SHARE = 0.41F, MOST_LANDING_OFFSET = 0.27F;
enum {
  MOST_COLUMNS_FOR_ALL = 128,
  FAR_WIRE_STRIDE = 4,
  MOST_CHIPS = 140,
  MOST_ADDRESS_WIRES = 32,
  MOST_TABLE_WIRES = 32,
  PATH_SAMPLES = 8
};

bool wires_are_bundled(const Diagram *diagram) {
  return diagram->pitch < NARROWEST_PITCH_FOR_ALL ||
         (diagram->text_size == 0 && diagram->graph->columns > MOST_COLUMNS_FOR_ALL);
}

static float head_length(const Drawing *drawing, int strip) {
  const Diagram *diagram = drawing->diagram;
  return fminf(HEAD_LENGTH * diagram->line_scale, MOST_HEAD_SHARE * diagram->strips[strip].gap);
}

// Heads that would touch share the middle of the cell.
static float port_spacing(const Drawing *drawing) {
  const Diagram *diagram = drawing->diagram;
  float head_width = HEAD_WIDTH * HEAD_LENGTH * diagram->line_scale;
  float spacing = fminf(fmaxf(PORT_SPACING * diagram->cell_width, head_width + PORT_AIR),
                        WIDEST_PORT_SPACING * head_width);
  return spacing <= MOST_PORT_SPACING * diagram->cell_width ? spacing : 0;
}

// How far inside its box a round cell's edge lies, `offset` from the middle.
static float sag(const Drawing *drawing, int strip, float offset) {
  const Diagram *diagram = drawing->diagram;
  if (diagram->text_size == 0 ||
      graph_space(drawing->graph, drawing_strip(drawing, strip)) != SPACE_REGISTER)
    return 0;
  float radius = fminf(diagram->cell_width, diagram->cell_height) / 2;
  float beyond = fminf(radius, fmaxf(0, fabsf(offset) - (diagram->cell_width / 2 - radius)));
  return radius - sqrtf(radius * radius - beyond * beyond);
}

static void bend_to(WirePath *path, Point to, float tension) {
  Point from = path->points[path->count - 1];
  float pull = tension * (to.y - from.y);
  path->points[path->count++] = (Point){from.x, from.y + pull};
  path->points[path->count++] = (Point){to.x, to.y - pull};
  path->points[path->count++] = to;
}

static float lane_x(const Drawing *drawing, const Wire *wire) {
  static const float across[LANE_COUNT] = {0.5F, 0.22F, 0.78F};
  const Diagram *diagram = drawing->diagram;
  return viewport_x(&drawing->view, wire->from.column) + diagram->cell_width / 2 +
         across[wire->lane] * (diagram->pitch - diagram->cell_width);
}

// From the source to where the wire runs straight down. A source that has scrolled away is left
// out: the wire comes in at the top.
static WirePath path_start(const Drawing *drawing, const Wire *wire) {
  const Viewport *view = &drawing->view;
  const Diagram *diagram = drawing->diagram;
  float middle = viewport_x(view, wire->from.column);
  float x =
      wire->lane == NO_LANE ? middle + wire->tail * port_spacing(drawing) : lane_x(drawing, wire);
  if (!viewport_shows(view, wire->from.strip))
    return (WirePath){{{x, viewport_top(view, view->first) - ENTRY_ABOVE * diagram->label_size}},
                      1};
  float bottom = viewport_top(view, wire->from.strip) + diagram->cell_height;
  if (wire->lane == NO_LANE)
    return (WirePath){{{x, bottom - sag(drawing, wire->from.strip, x - middle)}}, 1};
  bool is_round =
      graph_space(drawing->graph, drawing_strip(drawing, wire->from.strip)) == SPACE_REGISTER;
  float reach = diagram->cell_width / 2 -
                fminf(diagram->cell_width, diagram->cell_height) * (is_round ? 0.5F : CORNER_EXIT);
  WirePath path = {{{middle + reach, bottom}}, 1};
  float room = viewport_top(view, viewport_next(view, wire->from.strip)) - bottom;
  bend_to(&path,
          (Point){x, bottom + fminf(MOST_GUTTER_TURN * room, GUTTER_TURN * diagram->cell_height)},
          GUTTER_TENSION);
  return path;
}

static WirePath path_of(const Drawing *drawing, int strip, const Wire *wire) {
  WirePath path = path_start(drawing, wire);
  Point last = path.points[path.count - 1];
  float top = viewport_top(&drawing->view, strip), bend = top - drawing->diagram->strips[strip].gap;
  float offset = wire->head * port_spacing(drawing);
  Point end = {viewport_x(&drawing->view, wire->to) + offset,
               top + sag(drawing, strip, offset) - head_length(drawing, strip)};
  if (bend > last.y + SLACK && end.x != last.x) bend_to(&path, (Point){last.x, bend}, DROP_TENSION);
  bend_to(&path, end, BEND_TENSION);
  return path;
}

static bool is_lit(const Drawing *drawing, const Wire *wire) {
  return drawing->lit && drawing->lit[wire->write] && drawing->lit[wire->source_write];
}

static bool is_in_sight(const Viewport *view, float column) {
  return column >= view->low_column && column <= view->high_column;
}

// Walks a strip's wires, keeping those of one cell together while it thins them out.
typedef struct {
  const Drawing *drawing;
  int strip, next;
  float spacing;  // In columns.
  float kept_to, kept_from, kept_lit_to;
} WireWalk;

static WireWalk walk_wires(const Drawing *drawing, int strip) {
  const Diagram *diagram = drawing->diagram;
  bool is_current = drawing_strip(drawing, strip)->step == drawing->view.step;
  float spacing = !wires_are_bundled(diagram) ? 0 : is_current ? CURRENT_SPACING : PAST_SPACING;
  return (WireWalk){drawing, strip, 0, spacing / diagram->pitch, -INFINITY, -INFINITY, -INFINITY};
}

static bool survives_thinning(WireWalk *walk, const Wire *wire) {
  float *kept = is_lit(walk->drawing, wire) ? &walk->kept_lit_to : &walk->kept_to;
  bool joins = wire->to == *kept &&
               (wire->ordinal < 3 || wire->from.column >= walk->kept_from + walk->spacing);
  if (!joins && wire->to < *kept + walk->spacing) return false;
  *kept = wire->to;
  walk->kept_from = wire->from.column;
  return true;
}

// So many values cross that an address wire beside each would only hide them.
static bool is_tangle(const Drawing *drawing, const Strip *strip) {
  return strip->is_addressed && strip->write_count > MOST_ADDRESS_WIRES &&
         drawing->diagram->pitch < WIDEST_TANGLED_PITCH;
}

// The one cell of a bus or a tangle that has all its wires: the hovered one, if any.
static int sample_write(const Drawing *drawing, const Strip *strip) {
  Spot hovered = drawing->options->hovered;
  if (hovered.found) return hovered.write;
  return drawing->options->moving && strip->step == drawing->view.step ? strip->first_write : -1;
}

// Wires from two tables share gutters and cross, so only one cell's can be followed: the hovered
// one, or else the first.
static bool is_aside(const Drawing *drawing, const Strip *strip, const Wire *wire) {
  if (!strip->joins_tables || drawing->options->blank_computed) return false;
  Spot hovered = drawing->options->hovered;
  bool is_own = hovered.found && hovered.write >= strip->first_write &&
                hovered.write < strip->first_write + strip->write_count;
  return wire->write != (is_own ? hovered.write : strip->first_write);
}

// More than two wires a column, among cells too small for numbers.
static bool is_thicket(const Diagram *diagram, const Strip *strip) {
  return diagram->text_size == 0 && strip->wire_count > 2 * diagram->graph->columns;
}

// Wires that would only fill the picture: a lit one never does.
static bool is_clutter(const Drawing *drawing, const Strip *strip, const Wire *wire) {
  const Diagram *diagram = drawing->diagram;
  if (strip->is_only_bus) return true;
  if (is_lit(drawing, wire)) return false;
  if (strip->is_dense || (wire->kind == ARROW_ADDRESS && is_tangle(drawing, strip)))
    return wire->write != sample_write(drawing, strip);
  if (wire->quiet && diagram->text_size == 0) return true;
  bool passes_table =
      strip->passes_table && drawing_strip(drawing, wire->from.strip)->table_row >= 0;
  bool is_crowd = strip->joins_tables && strip->wire_count > MOST_TABLE_WIRES;
  if ((passes_table || is_crowd || is_thicket(diagram, strip)) &&
      strip->step != drawing->view.step && !drawing->options->blank_computed)
    return wire->write != drawing->options->hovered.write || !drawing->options->hovered.found;
  if (is_crowd && is_aside(drawing, strip, wire)) return true;
  bool leaves_far = !is_in_sight(&drawing->view, wire->to) &&
                    fabsf(wire->to - wire->from.column) * diagram->pitch > diagram->grid.width;
  return leaves_far && strip->wire_count > MOST_COLUMNS_FOR_ALL &&
         (int)wire->from.column % FAR_WIRE_STRIDE;
}

static const Wire *next_wire(WireWalk *walk) {
  const Drawing *drawing = walk->drawing;
  const Viewport *view = &drawing->view;
  const Strip *strip = drawing_strip(drawing, walk->strip);
  while (walk->next < strip->wire_count) {
    const Wire *wire = &drawing->graph->wires.items[strip->first_wire + walk->next++];
    bool has_no_room = walk->strip == view->first && !viewport_shows(view, wire->from.strip);
    if (has_no_room || is_clutter(drawing, strip, wire) || !survives_thinning(walk, wire)) continue;
    if ((is_in_sight(view, wire->to) || is_in_sight(view, wire->from.column)) &&
        !drawing_concealing_mark(drawing, (Position){walk->strip, wire->to}, wire->write))
      return wire;
  }
  return NULL;
}

static Stroke stroke_of(const Drawing *drawing, int strip_index, const Wire *wire) {
  const Theme *theme = drawing->theme;
  int step = drawing_strip(drawing, strip_index)->step;
  const Write *made = &drawing->analysis->writes.items[wire->write];
  const Shades *shades =
      made->lost && made->collided ? &theme->roles[COLOR_FAULT] : drawing_shades(drawing, step);
  bool is_current = step == drawing->view.step && !drawing->options->blank_computed;
  Stroke stroke = {is_current ? shades->strong : shades->line, is_current ? 2 : PAST_WIDTH,
                   sign_arrow_style(wire->kind)};
  if (is_current && is_aside(drawing, drawing_strip(drawing, strip_index), wire))
    stroke =
        (Stroke){color_mix(shades->tint, shades->line, ASIDE_STRENGTH), QUIET_WIDTH, stroke.style};
  if (wire->quiet) stroke = (Stroke){theme->border_strong, QUIET_WIDTH, stroke.style};
  if (wire->kind == ARROW_ADDRESS)
    stroke = (Stroke){is_current
                          ? theme->text
                          : color_mix(theme->background, theme->text_muted, PAST_ADDRESS_STRENGTH),
                      ADDRESS_WIDTH, LINE_DOTTED};
  if (drawing->lit)
    stroke = is_lit(drawing, wire)
                 ? (Stroke){theme->roles[COLOR_HIGHLIGHT].strong, LIT_WIDTH, stroke.style}
                 : (Stroke){theme->border, UNLIT_WIDTH, stroke.style};
  stroke.width *= drawing->diagram->line_scale;
  // Dashes cannot be told apart at this size, and take long to paint.
  if (wires_are_bundled(drawing->diagram)) stroke.style = LINE_SOLID;
  return stroke;
}

// A value that waits in its cell for some steps would leave a hole in a lit path.
static void draw_wait(const Drawing *drawing, const Wire *wire, Stroke stroke) {
  Position at = drawing->graph->homes[wire->source_write];
  Cell cell = drawing->analysis->writes.items[wire->source_write].cell;
  if (drawing->graph->view != VIEW_ROWS || at.column != wire->from.column) return;
  for (int s = wire->from.strip; s > at.strip && viewport_shows(&drawing->view, s); s--) {
    if (graph_column(drawing_strip(drawing, s), cell) != at.column) return;
    Rect box = viewport_cell(&drawing->view, (Position){s, at.column});
    MemorySpace space = graph_space(drawing->graph, drawing_strip(drawing, s));
    scene_rect(drawing->scene, box, sign_cell_radius(space, box), NO_COLOR,
               stroke_solid(stroke.color, WAIT_WIDTH * stroke.width));
    if (!viewport_shows(&drawing->view, s - 1) ||
        graph_column(drawing_strip(drawing, s - 1), cell) != at.column)
      return;
    Point top = {rect_center(box).x, box.y};
    scene_line(drawing->scene, (Point){top.x, viewport_top(&drawing->view, s - 1) + box.height},
               top, stroke_solid(stroke.color, WAIT_WIDTH * stroke.width));
  }
}

static Point on_bezier(const Point *points, float t) {
  float u = 1 - t, weights[] = {u * u * u, 3 * u * u * t, 3 * u * t * t, t * t * t};
  Point point = {0, 0};
  for (int i = 0; i < 4; i++)
    point = (Point){point.x + weights[i] * points[i].x, point.y + weights[i] * points[i].y};
  return point;
}

// An address ends on its value, if that is just below, and otherwise on the value's wire.
static void draw_join(const Drawing *drawing, int strip, const Wire *wire) {
  const Wire *value = wire + wire->joins;
  if (!viewport_shows(&drawing->view, wire->from.strip)) return;
  WirePath path = path_start(drawing, wire), joined = path_of(drawing, strip, value);
  Point end = on_bezier(joined.points + joined.count - 4, JOIN_PLACE);
  if (value->from.strip == wire->from.strip + 1) {
    path = path_start(drawing, &(Wire){.from = wire->from, .lane = NO_LANE});
    end = (Point){path.points[0].x, viewport_top(&drawing->view, value->from.strip)};
  }
  Stroke stroke = stroke_of(drawing, strip, wire);
  bend_to(&path, end, DROP_TENSION);
  scene_curve(drawing->scene, path.points, path.count, stroke);
  float radius = JOIN_DOT * stroke.width;
  scene_ellipse(drawing->scene, (Rect){end.x - radius, end.y - radius, 2 * radius, 2 * radius},
                stroke.color, NO_STROKE);
}

static void draw_wire(const Drawing *drawing, int strip, const Wire *wire) {
  WirePath path = path_of(drawing, strip, wire);
  Stroke stroke = stroke_of(drawing, strip, wire);
  if (is_lit(drawing, wire) && drawing->diagram->text_size > 0) draw_wait(drawing, wire, stroke);
  Point start = path.points[0], end = path.points[path.count - 1];
  if (path.count == 4 && start.x == end.x)
    scene_line(drawing->scene, start, end, stroke);
  else
    scene_curve(drawing->scene, path.points, path.count, stroke);
  float length = head_length(drawing, strip);
  sign_draw_arrowhead(drawing->scene, (Point){end.x, end.y + length}, (Point){0, 1}, length,
                      stroke.color);
  // The eye loses a wire among the gutters, so its source is outlined too.
  if (drawing_strip(drawing, strip)->step == drawing->view.step && !drawing->lit && !wire->quiet &&
      !drawing->options->blank_computed && drawing->diagram->text_size > 0 &&
      !is_aside(drawing, drawing_strip(drawing, strip), wire) &&
      drawing_strip(drawing, wire->from.strip)->table_row >= 0 &&
      viewport_shows(&drawing->view, wire->from.strip)) {
    Rect cell = viewport_cell(&drawing->view, wire->from);
    MemorySpace space = graph_space(drawing->graph, drawing_strip(drawing, wire->from.strip));
    scene_rect(drawing->scene, cell, sign_cell_radius(space, cell), NO_COLOR,
               stroke_solid(stroke.color, stroke.width));
  }
}

// Every source drops to one bar, and one arrow goes from the bar to each cell.
static void draw_bus(const Drawing *drawing, int strip_index) {
  const Strip *strip = drawing_strip(drawing, strip_index);
  const Wire *wires = drawing->graph->wires.items + strip->first_wire;
  const Diagram *diagram = drawing->diagram;
  Stroke stroke = stroke_of(drawing, strip_index, wires);
  float top = viewport_top(&drawing->view, strip_index),
        y = top - BUS_RISE * diagram->strips[strip_index].gap;
  float spacing = walk_wires(drawing, strip_index).spacing, left = INFINITY, right = -INFINITY;
  bool *dropped = ARENA_ARRAY(drawing->scene->arena, bool, drawing->graph->columns);
  float next_target = drawing->view.low_column, length = head_length(drawing, strip_index);
  for (const Wire *wire = wires; wire < wires + strip->wire_count; wire++) {
    int source = (int)wire->from.column / ((int)spacing + 1);
    if (!dropped[source]) {
      WirePath path = path_start(drawing, &(Wire){.from = wire->from, .lane = wire->lane});
      bend_to(&path, (Point){path.points[path.count - 1].x, y}, DROP_TENSION);
      if (is_in_sight(&drawing->view, wire->from.column))
        scene_curve(drawing->scene, path.points, path.count, stroke);
      left = fminf(left, path.points[path.count - 1].x);
      right = fmaxf(right, path.points[path.count - 1].x);
      dropped[source] = true;
    }
    if (wire->ordinal > 0) continue;
    float x = viewport_x(&drawing->view, wire->to);
    left = fminf(left, x);
    right = fmaxf(right, x);
    if (wire->to < next_target || wire->to > drawing->view.high_column) continue;
    scene_line(drawing->scene, (Point){x, y}, (Point){x, top - length}, stroke);
    sign_draw_arrowhead(drawing->scene, (Point){x, top}, (Point){0, 1}, length, stroke.color);
    next_target = wire->to + spacing;
  }
  stroke = stroke_solid(stroke.color, BUS_WIDTH * stroke.width);
  scene_line(drawing->scene, (Point){fmaxf(left, diagram->grid.x), y},
             (Point){fminf(right, rect_right(diagram->grid)), y}, stroke);
}

// Wires that are lit or can be followed go on top.
void wires_draw(const Drawing *drawing, int strip_index) {
  const Strip *strip = drawing_strip(drawing, strip_index);
  if (viewport_is_future(&drawing->view, strip_index)) return;
  bool has_room =
      strip_index != drawing->view.first || drawing->view.first == drawing->view.pinned_end;
  if (strip->is_dense && has_room) draw_bus(drawing, strip_index);
  for (int on_top = !drawing->lit && !strip->joins_tables; on_top < 2; on_top++) {
    WireWalk walk = walk_wires(drawing, strip_index);
    for (const Wire *wire; (wire = next_wire(&walk));)
      if ((drawing->lit ? is_lit(drawing, wire) : !is_aside(drawing, strip, wire)) == on_top)
        (wire->joins ? draw_join : draw_wire)(drawing, strip_index, wire);
  }
}

// Two operands land side by side, so that both can be read.
static Point landing(const Drawing *drawing, int strip_index, const Wire *wire) {
  const Strip *strip = drawing_strip(drawing, strip_index);
  const Wire *first = wire - wire->ordinal,
             *end = drawing->graph->wires.items + strip->first_wire + strip->wire_count;
  int operands = 0, before = 0;
  for (const Wire *other = first; other < end && other->to == wire->to && operands < 3; other++) {
    operands += other->kind != ARROW_ADDRESS;
    before += other->kind != ARROW_ADDRESS && other < wire;
  }
  Rect cell = viewport_cell(&drawing->view, (Position){strip_index, wire->to});
  Point point = rect_center(cell);
  const Diagram *diagram = drawing->diagram;
  float half_chip = diagram->text_size * (CHIP_PADDING + CHIP_TEXT_SHARE * diagram->widest_text);
  if (operands == 2)
    point.x += (before ? 1.0F : -1.0F) * fminf(half_chip, MOST_LANDING_OFFSET * cell.width);
  return point;
}

// The point `share` of the way from the middle of the source, along the wire, to the target's.
static Point along(const Drawing *drawing, int strip, const Wire *wire, float share) {
  WirePath path = path_of(drawing, strip, wire);
  Point points[3 * PATH_SAMPLES + 3];
  float distances[COUNT_OF(points)] = {0};
  int count = 0;
  if (viewport_shows(&drawing->view, wire->from.strip))
    points[count++] = rect_center(viewport_cell(&drawing->view, wire->from));
  points[count++] = path.points[0];
  for (int first = 0; first + 3 < path.count; first += 3)
    for (int i = 1; i <= PATH_SAMPLES; i++)
      points[count++] = on_bezier(path.points + first, (float)i / PATH_SAMPLES);
  points[count++] = landing(drawing, strip, wire);
  for (int i = 1; i < count; i++)
    distances[i] =
        distances[i - 1] + hypotf(points[i].x - points[i - 1].x, points[i].y - points[i - 1].y);
  float goal = share * distances[count - 1];
  int i = 1;
  while (i < count - 1 && distances[i] < goal) i++;
  float t = (goal - distances[i - 1]) / fmaxf(distances[i] - distances[i - 1], 0.001F);
  return (Point){points[i - 1].x + t * (points[i].x - points[i - 1].x),
                 points[i - 1].y + t * (points[i].y - points[i - 1].y)};
}

void wires_draw_travelling(const Drawing *drawing, int strip, float fraction) {
  const Shades *shades = drawing_shades(drawing, drawing->view.step);
  float radius = 4 * drawing->diagram->line_scale;
  WireWalk walk = walk_wires(drawing, strip);
  int count = 0;
  while (next_wire(&walk)) count++;
  walk = walk_wires(drawing, strip);
  for (const Wire *wire; (wire = next_wire(&walk));) {
    if (wire->kind == ARROW_ADDRESS || drawing_conceals(drawing, wire->from, wire->source_write))
      continue;
    // Operands set off one after the other, so that they do not hide each other on the way.
    float time =
        fminf(fmaxf((fraction - STAGGER * (float)(wire->ordinal % 2)) / (1 - STAGGER), 0), 1);
    Point at = along(drawing, strip, wire, time * time * (3 - 2 * time));
    if (drawing->diagram->text_size > 0 && count <= MOST_CHIPS)
      cells_draw_chip(drawing, at, wire->source_write,
                      wire->quiet ? &drawing->theme->roles[COLOR_PLAIN] : shades);
    else
      scene_ellipse(drawing->scene, (Rect){at.x - radius, at.y - radius, 2 * radius, 2 * radius},
                    shades->strong, NO_STROKE);
  }
}
