// The check that a slide can be read from the back row. Sizes are in points on a slide 7.5 inches
// high.
#pragma once

#include <ctype.h>
#include <string.h>

#include "readable.h"

static const float SLIDE_POINTS = 540, LEAST_NUMBER_POINTS = 14, LEAST_LABEL_POINTS = 12;

static inline float points_of(const Scene *scene, float size) {
  return size * SLIDE_POINTS / fminf(scene->width, scene->height);
}

// A value is centred in the box that is drawn just before it.
static inline bool is_value_in_a_cell(const Scene *scene, const Shape *text) {
  if (text == scene->shapes.items || !isdigit((unsigned char)text->text[strlen(text->text) - 1]))
    return false;
  const Shape *box = text - 1;
  return (box->kind == SHAPE_RECT || box->kind == SHAPE_POLYGON) && box->stroke.width > 0 &&
         text->text_style.align == ALIGN_CENTER &&
         rect_contains(box->bounds, rect_center(text->bounds));
}

// Source follows its line's number, or the token before it.
static inline bool is_source(const Scene *scene, const Shape *text) {
  for (; text > scene->shapes.items && text->text_style.font == FONT_MONO; text--) {
    const Shape *before = text - 1;
    if (!is_text(before) || before->anchor.y != text->anchor.y ||
        before->text_style.font != FONT_MONO)
      return false;
    if (before->text_style.align == ALIGN_RIGHT) return text->text_style.align == ALIGN_LEFT;
  }
  return false;
}

// Says what is too small, and returns how many such texts there are.
static inline int count_illegible(const Scene *scene) {
  int count = 0;
  for (const Shape *shape = scene->shapes.items; shape < scene->shapes.items + scene->shapes.count;
       shape++) {
    if (!is_text(shape) || !*shape->text || shape->text_style.rise != 0) continue;
    float points = points_of(scene, shape->text_style.size);
    bool is_number = is_value_in_a_cell(scene, shape) || is_source(scene, shape);
    if (points < (is_number ? LEAST_NUMBER_POINTS : LEAST_LABEL_POINTS) && !count++)
      print_error("%s: \"%s\" has %.1f pt\n", label, shape->text, (double)points);
  }
  return count;
}
