// What can be read from the back of a hall: numbers and code of 14 pt and other text of 12, on a
// slide 7.5 inches high. A slide is laid out with 900 units to those 540 points.
#pragma once

#include <math.h>

#include "options/figure.h"

static const float SLIDE_LEAST_NUMBER = 23.4F, SLIDE_LEAST_LABEL = 20.05F;

// The size that a figure's numbers must have; 0 in the window and on paper.
static inline float legible_number(const FigureOptions *options) {
  return options->least_label * SLIDE_LEAST_NUMBER / SLIDE_LEAST_LABEL;
}

// `size`, or the least that a label may have.
static inline float legible_label(const FigureOptions *options, float size) {
  return fmaxf(size, options->least_label);
}
