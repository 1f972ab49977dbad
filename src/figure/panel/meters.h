// A run's counters as they stand at a step: "10 of 14" over a bar.
#pragma once

#include "analysis/analysis.h"
#include "figure/theme.h"

typedef struct {
  const char *label;        // "work"
  const char *note;         // The textbook's formula, "a model", or "".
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

// With a `rival`, both runs get the same meters on the same scales. It may be NULL. The count is
// the same on every step.
Meters meters_of(Arena *arena, const Analysis *analysis, int step, const Analysis *rival);
float meters_height(const Meters *meters, int columns);
// A column needs a width of about 150.
void meters_draw(Scene *scene, const Theme *theme, Rect area, const Meters *meters, int columns);
Rect meters_rect(Rect area, int columns, int index);
