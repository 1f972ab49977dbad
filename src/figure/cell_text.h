// What a cell says, in full or in a shorter form that cannot be taken for another number.
#pragma once

#include "analysis/analysis.h"
#include "options/figure.h"

// The shorter forms start at 1. Past the last there is only "…".
enum { CELL_TEXT_FORMS = 6 };

const char *cell_text(Arena *arena, const Analysis *analysis, int write, CellLabels labels,
                      int form);
const char *cell_text_of_value(Arena *arena, Value value, int form);
