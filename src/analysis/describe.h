// Cells and writes in words.
#pragma once

#include "analysis/analysis.h"

// "s[7]"; "s[3] of block 1" when there are several; "sum" or "sum of thread 2"; "a[1][2]".
const char *describe_cell(Arena *arena, const Trace *trace, Cell cell);
// "thread 1", or "thread 1 of block 2" when the launch has several.
const char *describe_thread(Arena *arena, const Launch *launch, int grid_thread);

typedef struct {
  const char *action;    // "Thread 1 wrote s[7] = 11 + 5 = 16"
  const char *operands;  // "from s[7] and s[5], on line 29"; may be "".
  const char *meaning;   // "the sum of inputs 0 to 5"; may be "".
} WriteDescription;

WriteDescription describe_write(Arena *arena, const Analysis *analysis, int write);

// The operations that made a write, on their values: "11 + 5", "max(3, 1)". NULL for a write that
// was not computed, or whose operations are too many to spell out.
const char *describe_expression(Arena *arena, const Analysis *analysis, const Write *write);
// Whether the value is an end of i32 that stands for an infinity, as the identity of max or min.
bool describe_is_infinite(const Write *write);
// "16", "−∞", or "?" for garbage.
const char *describe_value(Arena *arena, const Write *write);
