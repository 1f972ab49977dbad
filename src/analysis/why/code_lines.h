// Indices, their tests and plain numbers leave no events, so their lines are found in the text.
#pragma once

#include "analysis/why/flow.h"

const char *code_lines_text(const ValueFlow *flow, SourceLine line);  // Without its indent.
// The loops and tests around a line, by its indent, from the nearest; at most CAUSE_MOST_LINES - 1.
int code_lines_conditions(const ValueFlow *flow, SourceLine chief, SourceLine *conditions);
// The first line after `from` that indexes the array, and on which no thread did anything; or line
// 0.
SourceLine code_lines_idle(const ValueFlow *flow, SourceLine from, const char *array);
// Whether `code` gives a value to a name that `user` has.
bool code_lines_define(const char *code, const char *user);
// A constant is recorded where it is first used. This is where a variable was given it, if it was.
SourceLine code_lines_of_constant(const ValueFlow *flow, int id);
