// A run's counters as they stand at a step: "10 of 14" over a bar.
#pragma once

#include "analysis/analysis.h"
#include "figure/theme.h"

typedef struct {
  const char *label;        // "work"
  const char *note;         // The textbook's formula, "a model", or "".
  bool has_formula;         // Then the note may be left out.
  const char *explanation;  // Plain sentences, for a tooltip.
  int64_t value, total;
  int64_t scale;        // What a bar of the full width stands for.
  const char *reading;  // In place of "10 of 14"; may be NULL.
} Meter;

enum { MAX_METERS = 9 };

typedef struct {
  Meter items[MAX_METERS];  // The most telling first: lower `count` to leave some out.
  int count;
  const char *phase;  // Gives the bars their colour.
} Meters;

// Of one of `count` runs, which all get the same meters on the same scales. There are as many on
// every step.
Meters meters_among(Arena *arena, const Analysis *const *runs, int count, int side, int step);
// For a run alone, or with one `rival`.
static inline Meters meters_of(Arena *arena, const Analysis *analysis, int step,
                               const Analysis *rival) {
  return meters_among(arena, (const Analysis *[]){analysis, rival}, rival ? 2 : 1, 0, step);
}
float meters_height(const Meters *meters, int columns);
// A column needs a width of about 150.
void meters_draw(Scene *scene, const Theme *theme, Rect area, const Meters *meters, int columns);
Rect meters_rect(Rect area, int columns, int index);
void meters_draw_bar(Scene *scene, const Theme *theme, const Shades *shades, Rect area,
                     const Meter *meter);
