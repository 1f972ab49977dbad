// Indices, their tests and plain numbers leave no events, so their lines are found in the text.
#pragma once

#include "analysis/why/flow.h"

const char *code_lines_text(const ValueFlow *flow, SourceLine line);  // Without its indent.
bool code_lines_is_launch(const ValueFlow *flow, SourceLine line);
// The loops and tests around a line, by its indent, from the nearest; at most CAUSE_MOST_LINES - 1.
int code_lines_conditions(const ValueFlow *flow, SourceLine chief, SourceLine *conditions);
// The first line that would load from the buffer or store to it, but on which no thread did; or
// line 0. It is in the rest of the function after `from` or, if that is line 0, in any kernel.
SourceLine code_lines_idle(const ValueFlow *flow, SourceLine from, int buffer, EventKind kind);
// The nearest line above that works out a variable in one of its indices, or line 0.
SourceLine code_lines_of_index(const ValueFlow *flow, SourceLine user);
// Whether `code` gives a value to a name that `user` has.
bool code_lines_define(const char *code, const char *user);
// A constant is recorded where it is first used. This is where a variable was given it, if it was.
SourceLine code_lines_of_constant(const ValueFlow *flow, int id);
