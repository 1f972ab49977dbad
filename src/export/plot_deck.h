// A plot as a deck of one frame.
#pragma once

#include "export/deck.h"
#include "figure/plot/plot_page.h"

// Keeps the page's pointers.
bool deck_of_plot(Arena *arena, PlotPage page, const ExportOptions *options, Deck *deck,
                  Error *error);
