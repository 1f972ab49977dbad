// Cells and writes in words.
#pragma once

#include "analysis/analysis.h"

// "s[7]"; "s[3] of block 1" when there are several; "sum" or "sum of thread 2"; "a[1][2]".
const char *describe_cell(Arena *arena, const Trace *trace, Cell cell);
// By its index in the source, which may be out of bounds: "tile[2][3]", "points[4].x".
const char *describe_element(Arena *arena, const Buffer *buffer, int64_t index);
// "line 12", or "line 12 of util.h" outside source 0.
const char *describe_line(Arena *arena, const Trace *trace, SourceLine line);
// Of one of the blocks that are drawn, as the grid has it: "7" or "(1, 0)".
const char *describe_block_number(Arena *arena, const Launch *launch, int block);
// "thread 1"; "thread (1, 3) of block 2" when the launch has several; "the host".
const char *describe_thread(Arena *arena, const Launch *launch, int grid_thread);

typedef struct {
  const char *action;    // "Thread 1 wrote s[7] = 11 + 5 = 16"
  const char *operands;  // "from s[7] and s[5], on line 29"; may be "".
  const char *meaning;   // "the sum of inputs 0 to 5"; may be "".
} WriteDescription;

WriteDescription describe_write(Arena *arena, const Analysis *analysis, int write);

// Whether the value is an end of i32 that stands for an infinity, as the identity of max or min.
bool describe_is_infinite(const Write *write);
// "16", "−∞", or "?" for garbage.
const char *describe_value(Arena *arena, const Write *write);
const char *describe_number(Arena *arena, Value value, bool is_infinite);
