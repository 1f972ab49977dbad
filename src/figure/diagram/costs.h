// A memory overlay on a diagram: cells in the colour of their cost, a reading beside each step,
// and under the strips the current step's costliest request, a sentence and a key.
#pragma once

#include "figure/diagram/drawing.h"
#include "figure/overlay.h"

// Of the writes that a strip's step made in a column.
Grade costs_grade_at(const Drawing *drawing, Position position);
void costs_draw(const Drawing *drawing);

// Pictures of one request.
void requests_draw_banks(const Drawing *drawing, Rect area, const WarpRequest *request);
void requests_draw_sectors(const Drawing *drawing, Rect area, const WarpRequest *request);
