// The table of threads at a line: a frame for each pass, or for the one that was chosen.
#pragma once

#include "export/deck.h"

bool deck_of_threads(Arena *arena, const Analysis *const *runs, int run_count,
                     const ExportOptions *options, const SlideOptions *look, Deck *deck,
                     Error *error);
