// A run as a table: a line for each array that a step wrote. What does not fit, in width or in
// length, is left out of the middle, because both ends of a scan or a reduction tell the most.
#pragma once

#include "analysis/analysis.h"

typedef struct {
  bool full;      // Leave nothing out.
  bool captions;  // Each step's caption under it.
} StepTableOptions;

void step_table_print(Arena *arena, const Analysis *analysis, StepTableOptions options);
// A line for each step, with its bank conflicts, sectors and divergent warps.
void step_table_print_memory(Arena *arena, const Analysis *analysis);
