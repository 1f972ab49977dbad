// Running the catalog from a test.
#pragma once

#include "analysis/analysis.h"
#include "catalog/catalog.h"
#include "support/testing.h"

// `flags` is like "op=max; input=3 1 7 0; inclusive". The back end is the CPU unless they say.
RunOptions running_options(Arena *arena, const char *algorithm, const char *flags);
// Fails the test if the run is refused.
const Analysis *running_analyse(Arena *arena, const char *algorithm, const char *flags);
// Fails the test unless the run is refused as bad input; returns the message.
const char *running_refusal(const char *algorithm, const char *flags);
// "3 1 7 0", with "null" for unwritten cells.
const char *running_text(const Numbers *numbers);
// The cells of the last buffer called `name` that has been written by then, after `step`.
const char *running_row(const Analysis *analysis, const char *name, int step);
