// Which of a run's folds are closed, by the options' lists and by what must stay in sight.
#pragma once

#include "analysis/analysis.h"
#include "base/error.h"
#include "options/figure.h"

// For each step, the outermost closed fold that holds it, or NULL.
const Fold **folding_by_step(Arena *arena, const Analysis *analysis, const FigureOptions *options);
// Whether a fold can be closed at all: not over a fault or a question, and only in plain rows.
bool folding_allows(const Analysis *analysis, const FigureOptions *options, const Fold *fold);
// Closes an open fold or opens a closed one, by rewriting the lists.
void folding_toggle(const Analysis *analysis, FigureOptions *options, const Fold *toggled);
// Keeps only "all" in the lists.
void folding_forget_steps(FigureOptions *options);
// The closed fold that holds a step or else the smallest that could close; NULL if there is none.
const Fold *folding_nearest(const Analysis *analysis, const FigureOptions *options, int step);
// Fails if a list has steps that no fold of either run holds. `second` may be NULL.
bool folding_check(const Analysis *const *runs, int count, const FigureOptions *options,
                   Error *error);
// What a closed fold has done, for its last step.
const char *folding_caption(Arena *arena, const Analysis *analysis, const Fold *fold);
