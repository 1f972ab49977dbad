#include "figure/signs.h"

#include <math.h>

#include "analysis/describe.h"

// Shares of a cell's shorter side, and of an arrowhead's length.
static const float SHARED_RADIUS = 0.22F, HOST_CORNER = 0.32F, HALF_HEAD_WIDTH = 0.52F;
// Shares of a verdict's radius, and of its arm.
static const float VERDICT_ARM = 0.4F, VERDICT_PEN = 0.26F, TICK_CORNER = 0.25F, TICK_HEIGHT = 0.8F;

unsigned signs_of_analysis(const Analysis *analysis) {
  unsigned signs = 0;
  for (int i = 0; i < analysis->sources.count; i++)
    signs |= 1U << (SIGN_OPERAND + analysis->sources.items[i].kind);
  for (int w = 0; w < analysis->writes.count; w++) {
    const Write *write = &analysis->writes.items[w];
    signs |= 1U << (SIGN_GLOBAL + analysis->trace->buffers.items[write->cell.buffer].space);
    if (write->padding) signs |= 1U << SIGN_PADDING;
    if (write->lost && write->collided) signs |= 1U << SIGN_COLLISION;
    if (write->value.type == VALUE_NONE) signs |= 1U << SIGN_GARBAGE;
    if (describe_is_infinite(write)) signs |= 1U << SIGN_INFINITY;
  }
  for (int s = 0; s + 1 < analysis->steps.count; s++) {
    if (analysis->steps.items[s].boundary == BOUNDARY_BARRIER) signs |= 1U << SIGN_BARRIER;
    if (analysis->steps.items[s].boundary == BOUNDARY_LAUNCH) signs |= 1U << SIGN_LAUNCH;
  }
  for (int b = 0; b < analysis->trace->buffers.count; b++)
    if (analysis->trace->buffers.items[b].indices) signs |= 1U << SIGN_SKIP;
  for (int i = 0; i < analysis->folds.count; i++)
    if (analysis->folds.items[i].starts_closed) signs |= 1U << SIGN_FOLD;
  if (analysis->trace->marked.count) signs |= 1U << SIGN_MARKED;
  return signs | 1U << SIGN_IDLE;
}

float sign_cell_radius(MemorySpace space, Rect cell) {
  float side = fminf(cell.width, cell.height);
  return space == SPACE_REGISTER ? side / 2 : space == SPACE_SHARED ? SHARED_RADIUS * side : 0;
}

void sign_draw_cell(Scene *scene, MemorySpace space, Rect cell, Color fill, Stroke outline) {
  if (space != SPACE_HOST) {
    scene_rect(scene, cell, sign_cell_radius(space, cell), fill, outline);
    return;
  }
  float cut = HOST_CORNER * fminf(cell.width, cell.height), right = rect_right(cell);
  Point corners[] = {{cell.x, cell.y},
                     {right - cut, cell.y},
                     {right, cell.y + cut},
                     {right, rect_bottom(cell)},
                     {cell.x, rect_bottom(cell)}};
  scene_polygon(scene, corners, COUNT_OF(corners), fill, outline);
}

void sign_draw_hatch(Scene *scene, Rect cell, Stroke stroke) {
  float spacing = fmaxf(5, cell.height / 4);
  for (int i = 1; (float)i * spacing < cell.width + cell.height; i++) {
    float reach = (float)i * spacing;
    Point from = {cell.x + fminf(reach, cell.width), cell.y + fmaxf(0, reach - cell.width)};
    Point to = {cell.x + fmaxf(0, reach - cell.height), cell.y + fminf(reach, cell.height)};
    scene_line(scene, from, to, stroke);
  }
}

void sign_draw_verdict(Scene *scene, const Theme *theme, Point center, float radius, bool right) {
  const Shades *shades = &theme->roles[right ? COLOR_RIGHT : COLOR_FAULT];
  float x = center.x, y = center.y, arm = VERDICT_ARM * radius;
  scene_ellipse(scene, (Rect){x - radius, y - radius, 2 * radius, 2 * radius}, shades->strong,
                stroke_solid(theme->background, 1));
  Stroke pen = stroke_solid(shades->on_strong, VERDICT_PEN * radius);
  if (right) {
    Point tick[] = {{x - arm, y},
                    {x - TICK_CORNER * arm, y + TICK_HEIGHT * arm},
                    {x + arm, y - TICK_HEIGHT * arm}};
    scene_polyline(scene, tick, 3, pen);
  } else {
    scene_line(scene, (Point){x - arm, y - arm}, (Point){x + arm, y + arm}, pen);
    scene_line(scene, (Point){x - arm, y + arm}, (Point){x + arm, y - arm}, pen);
  }
}

Color sign_reads_color(const Theme *theme, float share) {
  return color_mix(theme->surface, theme->roles[COLOR_READS].strong, 0.08F + 0.92F * share);
}

LineStyle sign_arrow_style(ArrowKind kind) {
  return kind == ARROW_OPERAND ? LINE_SOLID : kind == ARROW_COPY ? LINE_DASHED : LINE_DOTTED;
}

void sign_draw_arrowhead(Scene *scene, Point tip, Point direction, float length, Color color) {
  Point back = {tip.x - direction.x * length, tip.y - direction.y * length};
  Point side = {direction.y * HALF_HEAD_WIDTH * length, -direction.x * HALF_HEAD_WIDTH * length};
  Point corners[] = {tip, {back.x + side.x, back.y + side.y}, {back.x - side.x, back.y - side.y}};
  scene_polygon(scene, corners, 3, color, NO_STROKE);
}
