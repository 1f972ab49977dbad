// The controls of a stage: what to run, and how to show it.
#pragma once

#include "app/stage/stage.h"
#include "app/ui/layout.h"

// The input, and whichever options the algorithms take.
void controls_build_options(Ui *ui, Flow *flow, Stage *stage);
// One of those, by its option's name. A barrier or a schedule is left out where it does not apply.
void controls_build_list(Ui *ui, Flow *flow, Stage *stage, const char *option);
// Draws a label, and returns the place for its control.
Rect controls_place(Ui *ui, Flow *flow, const char *label, float width);
// A field for "input" or "with". Returns whether Enter was pressed in it.
bool controls_build_field(Ui *ui, Rect area, Stage *stage, const char *name);
// A side's title, which drops the list of algorithms, with `subtitle` after it.
void controls_build_picker(Ui *ui, Rect area, Stage *stage, int side, const char *subtitle);

// The view, what cells show, the critical path and zoom. `compact` leaves words out.
float controls_view_width(Ui *ui, bool compact);
void controls_build_view(Ui *ui, Rect area, Stage *stage, bool compact);

// For other places that offer the same choices.
extern const char *const VIEW_TITLES[VIEW_COUNT];
extern const Action NEXT_VIEW, NEXT_LABELS, NEXT_OVERLAY, CRITICAL_PATH;
