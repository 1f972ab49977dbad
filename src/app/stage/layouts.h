// A stage's parts put together.
#pragma once

#include "app/stage/stage.h"

typedef enum {
  STAGE_OPTIONS = 1 << 0,     // The input and the options.
  STAGE_HEADING = 1 << 1,     // The algorithm's name, which picks another, and the view's controls.
  STAGE_SIDE_PANEL = 1 << 2,  // For one run. Without it, cells are described beside the pointer.
  STAGE_COUNTER_ROW = 1 << 3,    // Under one run, in place of that panel. Two runs always have it.
  STAGE_BESIDE_EDITOR = 1 << 4,  // The screen itself tells of progress and of a failure.
  STAGE_EVERYTHING = STAGE_OPTIONS | STAGE_HEADING | STAGE_SIDE_PANEL,
} StageParts;

// One run or two, with the caption and the transport, and whichever `parts` are asked for.
void stage_build(Ui *ui, Rect area, Stage *stage, unsigned parts);
// A run that takes a while shows its progress in `area`, and can be cancelled.
void stage_build_progress(Ui *ui, Rect area, Stage *stage);
