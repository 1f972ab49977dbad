// Why a user's answer is wrong, from the history of the first wrong cell.
#pragma once

#include "check/check.h"

// Where a reduction's parts lie: `count` cells of `buffer`, `stride` apart.
typedef struct {
  int buffer, stride, count;
} ResultCells;

// Adds the reason to the wrong-result finding, and moves it to the line most to blame.
void explain_wrong_result(Arena *arena, Analysis *analysis, CheckKind kind, ResultCells cells,
                          int kernel_line);
