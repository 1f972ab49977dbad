// A plot with the words around it, for the window and for slides.
#pragma once

#include "figure/plot/plot.h"
#include "figure/slide/slide.h"

typedef struct {
  const char *title, *subtitle, *caption;
  const char *source;       // Where the numbers came from. No choice of parts leaves it out.
  const char *description;  // For readers who cannot see it.
  void (*draw)(Scene *scene, const Theme *theme, PlotFrame frame, const void *data);
  const void *data;
} PlotPage;

Scene *plot_page_slide(Arena *arena, MeasureText measure, const PlotPage *page,
                       const SlideOptions *options);
