// What stands out in a view: blocks, the chosen thread's cells, its warp's requests, and reads.
#pragma once

#include "figure/matrix/view.h"

// Fills in the view's slots. Returns the event whose thread is lit, which is under the pointer or
// else the chosen one; 0 for none.
int matrix_light(Arena *arena, MatrixView *view);
// What the request that a panel shows costs: bank ways or sectors.
int matrix_request_cost(const MatrixView *view, const PanelView *panel);
Grade matrix_request_grade(const MatrixView *view, const PanelView *panel);
int matrix_bank_of(const MatrixView *view, Cell cell);
