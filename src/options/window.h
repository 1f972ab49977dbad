// How the window opens. 0 and NULL always mean "not given".
#pragma once

#include "options/figure.h"

typedef struct {
  const char *theme;  // A theme's name or file.
  bool present;
  int width, height;  // Before scaling.
  float scale;        // Pixels to a unit of the interface; 0 asks the display.
  int step;
  FigureOptions figure;
} WindowOptions;
