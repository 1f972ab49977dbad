// "Why is this cell wrong?" It compares how a value was made with how the right one is, and walks
// back to the first step where they part. docs/interpreter.md has the rules.
#pragma once

#include "trace/trace.h"

// A cell of a run, when it held `value`.
typedef struct {
  const Trace *trace;
  Cell cell;
  Value value;  // With VALUE_NONE, or if it was never stored there, the cell as the run left it.
  // Above 1, the value is this many cells, `stride` apart, which the host folds by the run's
  // operator.
  int parts, stride;
} Answer;

// Gives a wrong-result fault its cause, if one is found: the line at fault becomes the chief one,
// and the message gains what the value lacks or has too much of. `right` is in any run that has the
// right answer for the same input. Both need their events.
void why_wrong(Arena *arena, Answer wrong, Answer right, Fault *fault);

// Output `index` of a run with an operator, as a serial loop makes it. Output i folds the first
// `first_count` + i inputs: that is n for a reduction, and 1 or 0 for the two kinds of scan.
Answer why_serial_answer(Arena *arena, const Trace *trace, int first_count, int index);

extern const char *const CAUSE_NAMES[CAUSE_KIND_COUNT];  // NULL, "lost", "counted-twice", ...
// What a figure says at the cell.
extern const char *const CAUSE_LABELS[CAUSE_KIND_COUNT];
