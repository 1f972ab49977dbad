// Texts set one under another, on a slide or on paper.
#pragma once

#include "lesson/prose.h"

typedef struct {
  Scene *scene;
  const Theme *theme;
  Rect rest;  // Its top moves down past each text.
  float size;
} Column;

// `text` may be NULL. `scale` is of the column's size.
void column_add_words(Column *column, const char *text, Font font, float scale, Color color);
// Leaves out the words that are only for the window.
void column_add_prose(Column *column, const Prose *prose, const char *const *values);
