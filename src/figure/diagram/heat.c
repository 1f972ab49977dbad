// Cells that are too small for numbers, as colour: the deeper, the larger in its strip. Cells that
// are narrower than a pixel or two are sampled, and neighbours of one colour join.
#include <math.h>

#include "analysis/describe.h"
#include "figure/cell_text.h"
#include "figure/diagram/costs.h"

enum { DEPTHS = 10, MOST_CALLOUTS = 4, SCALE_SAMPLES = 100 };
static const float NARROWEST_BAR = 3, COMB_PITCH = 4, NARROWEST_SEPARATE_CELL = 6;
// How much of its colour a cell has at the least, and how much more at the most.
static const float SOURCE_BASE = 0.14F, SOURCE_RANGE = 0.7F, KEPT_BASE = 0.08F, KEPT_RANGE = 0.16F,
                   CURRENT_BASE = 0.5F, CURRENT_RANGE = 0.5F, PAST_BASE = 0.3F, PAST_RANGE = 0.45F;

typedef struct {
  Rect bounds;
  Color color;
} Bar;

// One strip being drawn.
typedef struct {
  const Drawing *drawing;
  int strip;
  float columns;  // That one bar stands for.
  double largest;
} Heat;

static double magnitude(const Write *write) {
  double size = fabs(value_number(write->value));
  return describe_is_infinite(write) || !isfinite(size) ? 0 : size;
}

static double largest_in(const Drawing *drawing, int strip) {
  float columns = (float)drawing->graph->columns;
  StripCells slots = {0};
  graph_slots(drawing->scene->arena, drawing->graph, strip, 0, columns, columns / SCALE_SAMPLES,
              &slots);
  double largest = 0;
  for (int i = 0; i < slots.count; i++)
    if (slots.items[i].write >= 0)
      largest = fmax(largest, magnitude(&drawing->analysis->writes.items[slots.items[i].write]));
  return largest;
}

static float depth_of(const Heat *heat, const Write *write) {
  double size = magnitude(write);
  return size == 0 ? 0 : roundf((float)(size / fmax(heat->largest, size)) * DEPTHS) / DEPTHS;
}

static Color old_color(const Heat *heat, int write_index) {
  const Drawing *drawing = heat->drawing;
  const Strip *strip = drawing_strip(drawing, heat->strip);
  const Theme *theme = drawing->theme;
  const Write *write = &drawing->analysis->writes.items[write_index];
  if (write->padding) return theme->roles[COLOR_PADDING].wash;
  bool is_source = strip->step == 0 || strip->kind == STRIP_REPEATED;
  float depth = depth_of(heat, write);
  if (drawing->diagram->options.overlay) return theme->hover;
  return color_mix(theme->background, theme->text_muted,
                   is_source && !drawing->lit ? SOURCE_BASE + SOURCE_RANGE * depth
                                              : KEPT_BASE + KEPT_RANGE * depth);
}

static Color new_color(const Heat *heat, int write_index) {
  const Drawing *drawing = heat->drawing;
  const Write *write = &drawing->analysis->writes.items[write_index];
  const Theme *theme = drawing->theme;
  if (drawing->lit) return theme->roles[COLOR_HIGHLIGHT].strong;
  if (drawing->diagram->options.overlay) return theme->border_strong;
  if (write->collided && !write->atomic) return theme->roles[COLOR_FAULT].strong;
  int step = drawing_strip(drawing, heat->strip)->step;
  float depth = depth_of(heat, write);
  return color_mix(theme->background, drawing_shades(drawing, step)->strong,
                   step == drawing->view.step ? CURRENT_BASE + CURRENT_RANGE * depth
                                              : PAST_BASE + PAST_RANGE * depth);
}

static void flush(const Drawing *drawing, const Bar *bar) {
  if (bar->color.visible) scene_rect(drawing->scene, bar->bounds, 0, bar->color, NO_STROKE);
}

// Edges are on whole units, which keeps narrow bars crisp and quick to paint.
static void add_bar(const Drawing *drawing, Bar *bar, Position position, float columns,
                    Color color) {
  const Diagram *diagram = drawing->diagram;
  float left = viewport_x(&drawing->view, position.column) - diagram->pitch / 2;
  float right = fminf(left + columns * diagram->pitch, rect_right(diagram->grid));
  float gap = diagram->pitch >= NARROWEST_SEPARATE_CELL ? 1 : 0;
  float width = fmaxf(roundf(right) - roundf(left) - gap, 2);
  Rect bounds = {roundf(right) - gap - width, roundf(viewport_top(&drawing->view, position.strip)),
                 width, roundf(diagram->cell_height)};
  if (color_equal(color, bar->color) && bounds.x <= rect_right(bar->bounds) + SLACK) {
    bar->bounds.width = rect_right(bounds) - bar->bounds.x;
    return;
  }
  flush(drawing, bar);
  *bar = (Bar){bounds, color};
}

static void draw_old(const Heat *heat) {
  const Drawing *drawing = heat->drawing;
  const Strip *strip = drawing_strip(drawing, heat->strip);
  bool is_future = viewport_is_future(&drawing->view, heat->strip);
  StripCells slots = {0};
  Bar bar = {0};
  graph_slots(drawing->scene->arena, drawing->graph, heat->strip, drawing->view.low_column,
              drawing->view.high_column, heat->columns, &slots);
  for (int i = 0; i < slots.count; i++) {
    StripCell slot = slots.items[i];
    Position position = {heat->strip, slot.column};
    Color color = drawing->theme->panel;
    if (slot.write < 0 && graph_space(drawing->graph, strip) == SPACE_REGISTER) continue;
    if (!is_future && slot.write >= 0 && !drawing_conceals(drawing, position, slot.write))
      color = old_color(heat, slot.write);
    add_bar(drawing, &bar, position, heat->columns, color);
  }
  flush(drawing, &bar);
}

static void draw_new(const Heat *heat) {
  const Drawing *drawing = heat->drawing;
  const Strip *strip = drawing_strip(drawing, heat->strip);
  Bar bar = {0};
  float next = drawing->view.low_column;
  for (int w = strip->first_write; w < strip->first_write + strip->write_count; w++) {
    Position home = drawing->graph->homes[w];
    if (home.strip != heat->strip || home.column < next || home.column > drawing->view.high_column)
      continue;
    if (drawing->lit ? !drawing->lit[w]
                     : strip->step == 0 || graph_is_carried(drawing->graph, strip, home.column))
      continue;
    if (drawing_conceals(drawing, home, w)) continue;
    // Cells with others between them stay apart, even if only some can then be drawn.
    bool is_tooth = w + 1 < strip->first_write + strip->write_count &&
                    drawing->graph->homes[w + 1].column > home.column + 1;
    add_bar(drawing, &bar, home, is_tooth ? 1 : heat->columns, new_color(heat, w));
    next = home.column + (is_tooth ? COMB_PITCH / drawing->diagram->pitch : heat->columns);
  }
  flush(drawing, &bar);
}

static void draw_costs(const Heat *heat) {
  const Drawing *drawing = heat->drawing;
  const Strip *strip = drawing_strip(drawing, heat->strip);
  Bar bar = {0};
  StripCells slots = {0};
  graph_slots(drawing->scene->arena, drawing->graph, heat->strip, drawing->view.low_column,
              drawing->view.high_column, 0, &slots);
  float next = drawing->view.low_column;
  for (int i = 0; i < slots.count; i++) {
    Position position = {heat->strip, slots.items[i].column};
    Grade grade = position.column < next ? GRADE_NONE : costs_grade_at(drawing, position);
    if (!grade || drawing_conceals(drawing, position, slots.items[i].write)) continue;
    const Shades *shades = overlay_shades(drawing->theme, grade);
    add_bar(drawing, &bar, position, heat->columns,
            strip->step == drawing->view.step ? shades->strong : shades->line);
    next = position.column + heat->columns;
  }
  flush(drawing, &bar);
}

static void draw_differences(const Heat *heat) {
  const Drawing *drawing = heat->drawing;
  const Trace *trace = drawing->analysis->trace;
  const Placement *placement = drawing_strip(drawing, heat->strip)->layers[0].placement;
  Bar bar = {0};
  for (int i = 0; i < placement->count && i < trace->expected.count && i < trace->output.count; i++)
    if (!value_equal(trace->expected.values[i], trace->output.values[i]))
      add_bar(drawing, &bar, (Position){heat->strip, placement->columns[i]}, heat->columns,
              drawing->theme->roles[COLOR_FAULT].strong);
  flush(drawing, &bar);
}

void heat_draw(const Drawing *drawing, int strip, bool only_new) {
  Heat heat = {drawing, strip, ceilf(NARROWEST_BAR / drawing->diagram->pitch),
               largest_in(drawing, strip)};
  StripKind kind = drawing_strip(drawing, strip)->kind;
  if (!only_new) draw_old(&heat);
  if (viewport_is_future(&drawing->view, strip) ||
      (!only_new && drawing_is_arriving(drawing, strip)))
    return;
  if (kind == STRIP_WRITTEN) draw_new(&heat);
  if (drawing->diagram->options.overlay && !drawing->lit) draw_costs(&heat);
  if (kind == STRIP_EXPECTED) draw_differences(&heat);
}

static void draw_callouts_of(const Drawing *drawing, int strip_index) {
  const Strip *strip = drawing_strip(drawing, strip_index);
  const Diagram *diagram = drawing->diagram;
  float free_from = -INFINITY;
  for (int w = strip->first_write; w < strip->first_write + strip->write_count; w++) {
    Position home = drawing->graph->homes[w];
    const Write *write = &drawing->analysis->writes.items[w];
    if (home.strip != strip_index || write->lost || drawing_conceals(drawing, home, w)) continue;
    Rect cell = viewport_cell(&drawing->view, home);
    const char *text =
        cell_text(drawing->scene->arena, drawing->analysis, w, diagram->options.labels, 0);
    float width = drawing->scene->measure(text, FONT_BOLD, layout_callout_text(diagram)) +
                  diagram->label_size;
    if (!drawing_spans(drawing, cell) || cell.x - width < free_from) continue;
    cells_draw_chip(drawing, rect_center(cell), w,
                    write->collided && !write->atomic ? &drawing->theme->roles[COLOR_FAULT]
                                                      : drawing_shades(drawing, strip->step));
    free_from = rect_right(cell) + width;
  }
}

void heat_draw_callouts(const Drawing *drawing) {
  // They would cover the ring and the number of a program's fault.
  const FindingArray *findings = &drawing->analysis->findings;
  for (int i = 0; i < findings->count; i++)
    if (findings->items[i].fault && findings->items[i].step == drawing->view.step) return;
  const int *first_strip = &drawing->graph->first_strip[drawing->view.step];
  for (int s = first_strip[1] - 1; drawing->view.step > 0 && s >= first_strip[0]; s--) {
    const Strip *strip = drawing_strip(drawing, s);
    if (strip->kind != STRIP_WRITTEN || !viewport_shows(&drawing->view, s)) continue;
    if (strip->write_count <= MOST_CALLOUTS) draw_callouts_of(drawing, s);
    return;
  }
}
