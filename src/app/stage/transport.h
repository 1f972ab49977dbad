// Back, play and forward, the timeline and the speed.
#pragma once

#include "app/stage/playback.h"
#include "app/stage/runs.h"
#include "app/ui/ui.h"

enum { TRANSPORT_HEIGHT = 48 };

void transport_build(Ui *ui, Rect area, Playback *playback, const RunSet *runs);
// Its keys alone, for presenting.
void transport_read_keys(Ui *ui, Playback *playback);
