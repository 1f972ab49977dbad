// What a screen offers to the Export dialog and to presenting: anything that can make a deck.
#pragma once

#include "export/deck.h"
#include "options/figure.h"
#include "trace/saved_run.h"

// Runs with matrices have one more view to choose from.
typedef struct {
  bool offers_matrix, is_matrix;
} ViewChoice;

typedef struct {
  const char *name;       // The suggested file name, without an ending.
  const char *arguments;  // What follows "upsweep export", quoted; NULL if no command repeats it.
  // Called on the window's thread for the preview, and on a worker for the export.
  bool (*make_deck)(Arena *arena, const void *data, const ExportOptions *options, Deck *deck,
                    Error *error);
  const void *data;             // Must last until the screen is next updated.
  int frame;                    // The one on show.
  const FigureOptions *figure;  // How it is shown now; NULL if it has no views or parts to choose.
  SavedRuns saved;              // For saving; none unless it is a run or a comparison.
  ViewChoice views;
  bool has_notes;  // A speaker's, besides its captions.
} Subject;
