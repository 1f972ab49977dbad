// A memory overlay on a diagram: cells in the colour of their cost, a reading beside each step,
// and under the strips the current step's costliest request, a sentence and a key.
#pragma once

#include "figure/diagram/drawing.h"
#include "figure/overlay.h"

// The room that it needs right of the cells, and under them in place of the threads.
float costs_margin_width(const Diagram *diagram);
float costs_panel_height(const Diagram *diagram);
float costs_text_size(const Diagram *diagram);  // In that panel.

// Of the writes that a strip's step made in a column.
Grade costs_grade_at(const Drawing *drawing, Position position);
// For the warp that begins with `thread`, in the current step.
const Shades *costs_warp_shades(const Drawing *drawing, int thread);
void costs_draw(const Drawing *drawing);

// Pictures of one request.
void requests_draw_banks(const Drawing *drawing, Rect area, const WarpRequest *request);
void requests_draw_sectors(const Drawing *drawing, Rect area, const WarpRequest *request);
