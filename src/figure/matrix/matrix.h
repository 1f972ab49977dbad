// The figure of a run whose arrays are matrices: each is drawn once, as it stands after the step.
//
// Each stage uses only those before it: model (what there is), arrangement (where it goes), view
// (what is in sight), lighting (what stands out), the files that draw, and matrix.c.
#pragma once

#include "figure/figure_kind.h"

extern const FigureKind MATRIX;  // Its data is an Analysis.
