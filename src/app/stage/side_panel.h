// Beside a run's diagram: its counters, its source, and the cell that is pointed at.
#pragma once

#include "app/stage/stage.h"
#include "figure/panel/code_panel.h"
#include "figure/panel/meters.h"

// The width that suits a window of `window_width`.
float side_panel_width(float window_width);
void side_panel_build(Ui *ui, Rect area, Stage *stage);
// In a low window, a lesson gives that room to the code, and describes cells beside the pointer.
bool side_panel_has_inspector(const Ui *ui, const Stage *stage);
// Its parts. The first takes from the top of `area`, and returns what is left.
Rect side_panel_build_counters(Ui *ui, Rect area, const Stage *stage);
void side_panel_build_code(Ui *ui, Rect area, Stage *stage);
void side_panel_draw_inspector(Ui *ui, Rect area, const Analysis *analysis, Spot spot);
// The key that drops barriers, where the source is not on show.
void side_panel_read_barrier_key(Ui *ui, Stage *stage);
// Moves `*scroll` by wheel and key, and gives it to the panel.
void side_panel_scroll_code(Ui *ui, Touch touch, CodePanel *panel, int *scroll);
// Counters, each explained in a tip. `name` tells two sets apart.
void side_panel_build_meters(Ui *ui, Rect area, const char *name, const Meters *meters,
                             int columns);
