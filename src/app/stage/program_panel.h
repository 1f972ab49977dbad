// Beside a user's program: the verdict or why there is none, the counters, the source, and what it
// printed.
#pragma once

#include "app/stage/stage.h"
#include "app/ui/verdict_card.h"

// Whether the stage's one side is a program, drawn or not.
bool program_panel_applies(const Stage *stage);
void program_panel_build(Ui *ui, Rect area, Stage *stage);
// Takes a strip from the top of a figure's `area`, if a program has failed since it was drawn.
// `explains` is for when the panel is not there to say why.
void program_panel_build_failure(Ui *ui, Rect *area, const Stage *stage, bool explains);

// The panel's parts.
VerdictCard program_panel_verdict(Arena *arena, const Analysis *analysis);
VerdictCard program_panel_refusal(Arena *arena, const Stage *stage);
// The files of a program that failed, as a run with no steps and the compiler's errors. May be
// NULL.
const Analysis *program_panel_refused(Arena *arena, const Stage *stage);
// What it printed, cut from the foot of `*area`.
void program_panel_build_output(Ui *ui, Rect *area, Stage *stage);
