// Which CPU schedule a run uses, and the search for one that shows a race up.
#pragma once

#include "options/option.h"

enum { SCHEDULES_SOUGHT = 10 };

bool schedules_given(const RunOptions *options);
// As device_choose, except that only the CPU can follow a schedule.
bool schedules_choose_backend(const RunOptions *options, Backend *chosen, Error *error);
void schedules_describe(const RunOptions *options, RunDescription *run);
// Sets the schedule of one attempt, from 0: forward, reverse, then random ones.
void schedules_set_attempt(RunOptions *options, int attempt);
// How a search ended, as a notice. `trace` is the run that was kept.
const char *schedules_outcome(Arena *arena, const Trace *trace, bool wrong);
