// Beside a run's diagram: its counters, its source, and the cell that is pointed at.
#pragma once

#include "app/stage/stage.h"
#include "figure/meters.h"

// The width that suits a window of `window_width`.
float side_panel_width(float window_width);
void side_panel_build(Ui *ui, Rect area, Stage *stage);
// Counters, each explained in a tip. `name` tells two sets apart.
void side_panel_build_meters(Ui *ui, Rect area, const char *name, const Meters *meters,
                             int columns);
