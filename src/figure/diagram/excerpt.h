// A program's arrays are mostly too long for numbers. An excerpt keeps only the columns that
// matter: those of its faults, the first, some that each step writes, and the ends.
#pragma once

#include "figure/diagram/placement.h"

// Cuts placements that are in index order down to about `most` columns. An array that is no longer
// than that stays whole.
void excerpt_cut(Arena *arena, const Analysis *analysis, int most, Placements *placements);
