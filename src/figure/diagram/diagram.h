// The figure of a run whose vertical axis is time: its cells, and the arrows between them.
//
// Each stage uses only those before it: graph (what there is), layout and room (measures), fitting,
// viewport (what is in sight), drawing (one frame), the files that draw its parts, and diagram.c.
#pragma once

#include "figure/figure_kind.h"

extern const FigureKind DIAGRAM;  // Its data is an Analysis.
