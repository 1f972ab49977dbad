// One run's diagram under the user's hands: hover, selection, the cell cursor, zoom and pan.
#pragma once

#include "app/ui/ui.h"
#include "figure/figure.h"

// A zeroed one is ready.
typedef struct {
  FigureOptions figure;  // The stage sets its view and step. A screen may set its marks.
  Spot picked;           // The cell that was clicked or entered in this pass, if any.
  int picked_finding;    // The same for a finding, from 1.
  const Fold *picked_fold;
  bool dragged;
  Point pan_at_press;
  int followed_step;  // Plus one; 0 when the pan has not yet followed any.
  int followed_finding;

  // A cache.
  Arena *arena;
  Figure *laid_out;
  Rect area;
} Pane;

// For a new run: forgets everything that pointed into the last.
void pane_reset(Pane *pane);
// After that, for a new run of the same program: takes up the zoom and pan of a copy made before.
void pane_keep_view(Pane *pane, const Pane *earlier);
// Draws the diagram, and under it the note about anything that went wrong.
void pane_build(Ui *ui, Rect area, const char *name, Pane *pane, const Analysis *analysis);
// The size of the numbers in a pane of this area, when nothing limits it.
float pane_natural_text_size(Rect area, const Analysis *analysis, const FigureOptions *options);
// About the middle of the pane. A factor of 0 fits the figure again.
void pane_zoom(Pane *pane, float factor);
void pane_pan(Pane *pane, const char *arrow_key);
// The cell to describe: under the cursor or the pointer, or else the selected one.
Spot pane_spot_of_interest(const Pane *pane);
// Describes the cell under the cursor or the pointer, right beside it.
void pane_show_callout(Ui *ui, const Pane *pane, const Analysis *analysis);

typedef struct {
  const char *headline, *detail;
} SpotWords;

SpotWords pane_describe(Arena *arena, const Analysis *analysis, Spot spot);
