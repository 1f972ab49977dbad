// What was computed to make a write.
#pragma once

#include "analysis/analysis.h"

// The operations on their values: "11 + 5", "max(3, 1)", "sqrtf(4) + 4". NULL for a write that was
// not computed, or whose operations are too many to spell out.
const char *expression_spelled(Arena *arena, const Analysis *analysis, const Write *write);
// The same by kind: "16 multiplications and 16 additions". NULL if there are hundreds.
const char *expression_counted(Arena *arena, const Analysis *analysis, const Write *write);
// The one operation that made the write, or NULL if it took several.
const Event *expression_single(const Analysis *analysis, const Write *write);
