// What the memory overlays say: how a cost is graded, its words and its counters. The numbers are
// those of analysis/memory.h.
#pragma once

#include "figure/panel/meters.h"
#include "options/figure.h"

typedef enum { GRADE_NONE, GRADE_GOOD, GRADE_POOR, GRADE_BAD, GRADE_COUNT } Grade;

typedef struct {
  const char *title;                // "bank conflicts"
  const char *column;               // Over the steps' readings.
  const char *explanation;          // Plain sentences.
  const char *grades[GRADE_COUNT];  // For the key; NULL for one that is not used.
} OverlayWords;

// Both go by the trace's sizes of warp and banks.
OverlayWords overlay_words(Arena *arena, Overlay overlay, const Trace *trace);
Grade overlay_grade(Overlay overlay, const Trace *trace, WriteMemory cost);
const Shades *overlay_shades(const Theme *theme, Grade grade);

// One step's cost.
typedef struct {
  Grade grade;  // GRADE_NONE when the step has nothing of this kind.
  const char *text;
  float share;  // Of the worst that can be.
} OverlayReading;

OverlayReading overlay_reading(Arena *arena, Overlay overlay, const Analysis *analysis, int step);
// The step's costliest request, or NULL.
const WarpRequest *overlay_request(Overlay overlay, const Step *step);
// "Warp 0 reads “s” on line 17: 8 cells share a bank, so 8 turns."
const char *overlay_sentence(Arena *arena, Overlay overlay, const Analysis *analysis, int step);
// Puts the overlay's counters, summed up to `step`, before the others.
void overlay_add_meters(Arena *arena, Overlay overlay, const Analysis *analysis, int step,
                        Meters *meters);
