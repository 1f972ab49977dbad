// The controls that move through a block, and those that choose one.
#pragma once

#include "app/stage/threads/inspector.h"
#include "app/ui/ui.h"

// The row of buttons, the list of places to run to, and the slider. The block must be loaded.
void moves_build_transport(Ui *ui, Rect row, Inspector *inspector);
// The same by keys alone, and those of a clicker too.
void moves_read_clicker(Ui *ui, Inspector *inspector);
// The lists of launches, blocks and warps, where there is a choice. Cut from the right of `row`.
void moves_build_choices(Ui *ui, Rect *row, Inspector *inspector);
bool moves_has_choices(const Inspector *inspector);
// Runs to it. If there is none that way, it goes the other way, and says so.
void moves_run_to(Ui *ui, Inspector *inspector, Goal goal, Heading heading);
