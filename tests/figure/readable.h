// The check that every text of a scene is whole, apart from the others, and of enough contrast.
#pragma once

#include "figures.h"

static const char *label;  // Of the case in hand, for failures.

static inline bool is_text(const Shape *shape) {
  return shape->kind == SHAPE_TEXT;
}

static inline Rect ink_of(const Shape *text) {
  float slack = 0.1F * text->text_style.size;
  return text->text_style.upward ? rect_inset(text->bounds, slack, 0.1F)
                                 : rect_inset(text->bounds, 0.1F, slack);
}

static inline bool encloses(Rect outer, Rect inner) {
  return inner.x >= outer.x && inner.y >= outer.y && rect_right(inner) <= rect_right(outer) &&
         rect_bottom(inner) <= rect_bottom(outer);
}

// Other polygons are arrowheads, which only their bounds would put under a text.
static inline bool is_host_cell(const Shape *shape, const Shape *text) {
  return shape->kind == SHAPE_POLYGON && shape->bounds.width > text->bounds.width &&
         shape->bounds.height > text->text_style.size;
}

static inline Color ground_under(const Scene *scene, const Shape *text) {
  for (const Shape *shape = text; shape-- > scene->shapes.items;)
    if ((shape->kind == SHAPE_RECT || shape->kind == SHAPE_ELLIPSE || is_host_cell(shape, text)) &&
        shape->fill.visible && rect_contains(shape->bounds, rect_center(text->bounds)))
      return shape->fill;
  return scene->background;
}

static inline void assert_texts_readable(const Scene *scene, Rect area) {
  const Shape *end = scene->shapes.items + scene->shapes.count;
  Rect clip = area;
  for (const Shape *shape = scene->shapes.items; shape < end; shape++) {
    if (shape->kind == SHAPE_CLIP || shape->kind == SHAPE_UNCLIP)
      clip = shape->kind == SHAPE_CLIP ? shape->bounds : area;
    if (!is_text(shape)) continue;
    Rect ink = ink_of(shape);
    if (!encloses(clip, ink)) fail_msg("%s: \"%s\" is clipped", label, shape->text);
    if (color_contrast(shape->text_style.color, ground_under(scene, shape)) < 4.5F)
      fail_msg("%s: \"%s\" is faint", label, shape->text);
    for (const Shape *other = shape + 1; other < end; other++)
      if (is_text(other) && rect_overlaps(ink, ink_of(other)))
        fail_msg("%s: \"%s\" overlaps \"%s\"", label, shape->text, other->text);
  }
}
