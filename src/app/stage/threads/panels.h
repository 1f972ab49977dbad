// The table, the arrays and the code under the user's hands.
#pragma once

#include "app/stage/threads/inspector.h"
#include "app/ui/ui.h"

typedef struct {
  Rect table, code, caption;  // The code's has no width if it is left out.
} PanelAreas;

// The block must be loaded.
void panels_build(Ui *ui, const PanelAreas *areas, Inspector *inspector);
// What the code needs beside the table, in a stage of this width.
float panels_code_width(const Inspector *inspector, float stage_width);
