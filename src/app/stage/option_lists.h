// The drop-down lists that set a stage's options: the size, the operator, and so on.
#pragma once

#include "app/stage/stage.h"
#include "app/ui/layout.h"

// Whichever the algorithms take. The width is of them all in one row.
float option_lists_width(Ui *ui, const Stage *stage);
void option_lists_build(Ui *ui, Flow *flow, Stage *stage);
// By its option's name. A barrier or a schedule is left out where it does not apply.
void option_lists_build_one(Ui *ui, Flow *flow, Stage *stage, const char *option);
// What an option that was left out came to in a run, or NULL if the trace does not say.
const char *option_lists_auto_value(Arena *arena, const Trace *trace, const char *option);
