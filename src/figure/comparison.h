// Two to four runs in lock-step: a timeline of frames, each with a step of every run.
//
// The frames go step by step or, when the runs have a processor count, by the model's time on
// that many processors: a run waits on a step for as long as the next one takes.
#pragma once

#include "analysis/analysis.h"
#include "trace/sides.h"

typedef struct {
  int steps[MAX_SIDES];
  bool advanced[MAX_SIDES];  // That side took a step to reach this frame, so its values move.
  int64_t time;              // The frame's number, or steps on P.
} ComparisonFrame;

typedef struct {
  const Analysis *sides[MAX_SIDES];
  int count;
  int64_t processors;  // 0 when it goes step by step.
  ARRAY(ComparisonFrame) frames;
} Comparison;

Comparison *comparison_new(Arena *arena, const Analysis *const *runs, int count);
// "A, B and C"
const char *comparison_title(Arena *arena, const Comparison *comparison);
// "A is done after 17 additions. B has spent 7 and is half way.", with the runs' titles.
const char *comparison_caption(Arena *arena, const Comparison *comparison, int frame);
// "up-sweep", or "finished at step 3"; and the same after what that side computes.
const char *comparison_progress(Arena *arena, const Comparison *comparison, int frame, int side);
const char *comparison_subtitle(Arena *arena, const Comparison *comparison, int frame, int side);
// The phase that gives a frame its colour on a timeline.
const char *comparison_phase(const Comparison *comparison, int frame);
// "step 3 of 7", or "time 12 of 40".
const char *comparison_position(Arena *arena, const Comparison *comparison, int frame);
