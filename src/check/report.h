// From what was tried to what is told.
#pragma once

#include "check/survey.h"

// Runs the input that is shown again, to record it. With `uses_gpu`, every input also runs there.
bool report_survey(Arena *arena, Survey *survey, bool uses_gpu, CheckReport *report, Error *error);
// For a file whose own main() is all that was run.
void report_program(Arena *arena, const Trace *trace, CheckReport *report);
// Copies those that it does not have yet.
void report_add_notes(Arena *arena, CheckReport *report, const char *const *notes, int count);
