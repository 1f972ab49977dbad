// Laying out by cutting: each function takes a strip from one side of `*rest` and returns it.
#pragma once

#include <math.h>

#include "figure/scene.h"

enum { CONTROL_HEIGHT = 32, CONTROL_GAP = 8, GROUP_GAP = 16, PAGE_MARGIN = 20 };

static inline Rect layout_top(Rect *rest, float height) {
  Rect strip = {rest->x, rest->y, rest->width, fminf(height, rest->height)};
  rest->y += strip.height;
  rest->height -= strip.height;
  return strip;
}

static inline Rect layout_bottom(Rect *rest, float height) {
  height = fminf(height, rest->height);
  rest->height -= height;
  return (Rect){rest->x, rect_bottom(*rest), rest->width, height};
}

static inline Rect layout_left(Rect *rest, float width) {
  Rect strip = {rest->x, rest->y, fminf(width, rest->width), rest->height};
  rest->x += strip.width;
  rest->width -= strip.width;
  return strip;
}

static inline Rect layout_right(Rect *rest, float width) {
  width = fminf(width, rest->width);
  rest->width -= width;
  return (Rect){rect_right(*rest), rest->y, width, rest->height};
}

// On whole units, so that hairlines stay sharp.
static inline Rect layout_center(Rect outer, float width, float height) {
  return (Rect){roundf(outer.x + (outer.width - width) / 2),
                roundf(outer.y + (outer.height - height) / 2), width, height};
}

// Moves `rect` as little as it takes to lie inside `outer`.
static inline Rect layout_keep_inside(Rect rect, Rect outer) {
  rect.x = roundf(fmaxf(outer.x, fminf(rect.x, rect_right(outer) - rect.width)));
  rect.y = roundf(fmaxf(outer.y, fminf(rect.y, rect_bottom(outer) - rect.height)));
  return rect;
}

static inline Rect rect_intersection(Rect a, Rect b) {
  float x = a.x > b.x ? a.x : b.x, y = a.y > b.y ? a.y : b.y;
  float right = rect_right(a) < rect_right(b) ? rect_right(a) : rect_right(b);
  float bottom = rect_bottom(a) < rect_bottom(b) ? rect_bottom(a) : rect_bottom(b);
  return right > x && bottom > y ? (Rect){x, y, right - x, bottom - y} : (Rect){x, y, 0, 0};
}

// Controls set like words, wrapping to new rows. Start one with `{.area = area}`.
typedef struct {
  Rect area;
  float used_width, used_height;  // Of the last row, and of the rows above it.
} Flow;

static inline Rect flow_next(Flow *flow, float width, float gap_before) {
  if (flow->used_width > 0) flow->used_width += gap_before;
  if (flow->used_width > 0 && flow->used_width + width > flow->area.width) {
    flow->used_width = 0;
    flow->used_height += CONTROL_HEIGHT + CONTROL_GAP;
  }
  Rect place = {flow->area.x + flow->used_width, flow->area.y + flow->used_height, ceilf(width),
                CONTROL_HEIGHT};
  flow->used_width += place.width;
  return place;
}

static inline float flow_height(const Flow *flow) {
  return flow->used_height + CONTROL_HEIGHT;
}
