// What the searches for a cause share. Each returns whether it found one.
#pragma once

#include "analysis/why/code_lines.h"
#include "analysis/why/terms.h"

typedef struct {
  Arena *arena;  // For all but the result.
  ValueFlow wrong, right;
  const char *goal;  // The cell whose value is in question: "out[3]".
  Cause cause;
  const char *conditions;  // A sentence to follow its message, or "".
} Inquiry;

// Sets the cause, at the line and the cell of an event of the wrong run. Returns true.
bool inquiry_blame(Inquiry *inquiry, CauseKind kind, int event, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
void inquiry_add_line(Inquiry *inquiry, SourceLine line);
// Adds the loops and tests around the chief line, and the line that works out its index.
bool inquiry_add_steering(Inquiry *inquiry);
// Makes `idle` the chief line, unless it is line 0.
bool inquiry_blame_idle(Inquiry *inquiry, SourceLine idle);
// For a cell that was left out by accesses like `sample`. If each thread of the launch made one at
// a cell of its own, the launch is too small, and its line becomes the chief one. Otherwise it adds
// the conditions.
bool inquiry_blame_reach(Inquiry *inquiry, int sample);

// Of events of the wrong run: "thread 1 of block 2", "s[3]", "line 12" and "16".
const char *inquiry_thread(const Inquiry *inquiry, int id);
const char *inquiry_cell(const Inquiry *inquiry, int id);
const char *inquiry_line(const Inquiry *inquiry, int id);
const char *inquiry_value(const Inquiry *inquiry, int id);
// The kernel's access of this kind before event `end` that is nearest to the cell in its array, or
// 0.
int inquiry_nearest_access(const Inquiry *inquiry, EventKind kind, Cell cell, int end);

// `roots` are the wrong value and the right one.
bool unwritten_find(Inquiry *inquiry, const int roots[2]);
bool lost_find_unread(Inquiry *inquiry, const Terms *terms);
bool lost_find_overwritten(Inquiry *inquiry, const Terms *terms);
bool lost_find(Inquiry *inquiry, const Terms *terms);
bool surplus_blame_constant(Inquiry *inquiry, int id);
bool surplus_find_remade(Inquiry *inquiry, const Terms *terms);
bool surplus_find_repeated(Inquiry *inquiry, const Terms *terms);
bool surplus_find_foreign(Inquiry *inquiry, const Terms *terms);
// The value was copied from the wrong cell, or to the wrong one.
bool surplus_find_wrong_copy(Inquiry *inquiry, const int roots[2]);

bool spoilt_find(Inquiry *inquiry, const int roots[2]);

// The host gave the two runs different numbers.
bool arrays_find_other_input(Inquiry *inquiry, const Terms *terms);
// An earlier launch should have changed an input in its place, and changed only its neighbours.
bool arrays_find_passed_by(Inquiry *inquiry, const int roots[2]);
// The whole answer is there, in an array that is not the one copied back.
bool arrays_find_other_answer(Inquiry *inquiry);

bool twins_are_alike(const Inquiry *inquiry);
// Moves `roots` back to the first store that led to the wrong one and that the other run never
// makes, and to the store that it makes in its place.
void twins_find_parting(const Inquiry *inquiry, int roots[2]);

// If the twin has the very line that is blamed, the fault is on one that leads to it and differs.
void twins_prefer_changed_line(Inquiry *inquiry);

// In a run with a dropped barrier, the first access that the barrier would have put in order.
bool misorder_find(Inquiry *inquiry);
