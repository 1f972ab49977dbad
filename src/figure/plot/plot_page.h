// A plot with the words around it, for the window and for slides.
#pragma once

#include "figure/plot/plot.h"
#include "figure/slide/slide.h"

typedef struct {
  const char *title, *subtitle, *caption;
  const char *source;       // Where the numbers came from. No choice of parts leaves it out.
  const char *description;  // For readers who cannot see it.
  FigureSource figure;
} PlotPage;

// For a plot that nobody points at.
void plot_draw(Scene *scene, const Theme *theme, FigureSource source, Rect area, float text_size);
Scene *plot_page_slide(Arena *arena, MeasureText measure, const PlotPage *page,
                       const SlideOptions *options);
