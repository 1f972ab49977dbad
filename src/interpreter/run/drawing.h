// Which launches and blocks are recorded: the first launches, each whole if it fits, or else its
// first block or the first that has a fault.
#pragma once

#include "interpreter/running.h"

void drawing_begin_launch(Run *run);
// Decides whether the block, which is about to start, is recorded.
void drawing_begin_block(Run *run, Block *block, bool first_has_ended);
// Makes room to record a block that has had the launch's first fault. False if there is none.
bool drawing_begin_again(Run *run, Block *block);
// Returns the launch's place in the timeline.
int drawing_end_launch(Run *run, const LaunchOutcome *outcome);
