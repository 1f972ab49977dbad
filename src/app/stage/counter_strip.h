// A run's counters in a line each, for a low window, where the code needs the room.
#pragma once

#include "app/ui/draw.h"
#include "figure/panel/meters.h"

// Two to a row, cut from the top of `*area`. Each is a widget called "counter:LABEL".
void counter_strip_build(Ui *ui, Rect *area, const Meters *meters);
