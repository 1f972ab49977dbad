// The bar over a stage that says what to run: the fields for its inputs, and the lists of options.
#pragma once

#include "app/stage/stage.h"
#include "app/ui/layout.h"

// A bar along the top of `area`. Ending it cuts off as many rows as were used.
Flow controls_begin_bar(Rect area);
void controls_end_bar(Ui *ui, Rect *area, const Flow *flow);

// The input, and whichever options the algorithms take.
void controls_build_options(Ui *ui, Flow *flow, Stage *stage);
// A field for "input" or "with".
void controls_build_field(Ui *ui, Rect area, Stage *stage, const char *name);
