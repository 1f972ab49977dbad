// The text of a lesson's slide: a title, and passages under it. What does not fit an area at a
// legible size goes on to further sheets.
#pragma once

#include "lesson/prose.h"

typedef struct {
  Prose prose;
  Color color;
  float scale;  // Of the sheet's size.
  float gap;    // After it, in that size.
} SheetPart;

typedef struct {
  const char *label;  // Small, over the title; may be NULL.
  const char *title;  // May be NULL.
  float title_scale;
  const char *const *values;
  ARRAY(SheetPart) parts;
  Rect area;
  float size;
} Sheet;

typedef ARRAY(Sheet) Sheets;

// These add nothing for NULL or for no words. The second leaves out those that are only for the
// window.
void sheet_add_words(Arena *arena, Sheet *sheet, const char *words, Font font, float scale,
                     Color color);
void sheet_add_prose(Arena *arena, Sheet *sheet, const Prose *prose, Color color);
// As an item of a list, under `marker`, which may be NULL.
void sheet_add_item(Arena *arena, Sheet *sheet, const char *marker, const Prose *prose,
                    Color color);
void sheet_append(Arena *arena, Sheet *sheet, const Sheet *more);

// Returns its height.
float sheet_draw(Scene *scene, const Theme *theme, const Sheet *sheet);
float sheet_height(MeasureText measure, const Theme *theme, const Sheet *sheet);
// Lowers its size, as far as `least`, until it fits its area. False if it still does not.
bool sheet_fit(MeasureText measure, const Theme *theme, Sheet *sheet, float least);
// One sheet or more, at its size. Those after the first say that they continue it, and have `later`
// as their area.
Sheets sheet_split(Arena *arena, MeasureText measure, const Theme *theme, const Sheet *sheet,
                   Rect later);
// Whether it has a listing or a table that its area is too narrow for.
bool sheet_is_cramped(MeasureText measure, const Sheet *sheet);
const char *sheet_plain(Arena *arena, const Sheet *sheet);
