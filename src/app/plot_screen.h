// What the screens that show one plot share: a panel on the left, and a row of controls over the
// plot and its words.
#pragma once

#include "app/ui/draw.h"
#include "figure/plot/plot_page.h"

typedef struct {
  Rect heading, plot, caption, source;
  float scale;  // Of the text, which grows with a large window as a run's figure does.
} PlotScreenLayout;

typedef struct {
  const char *name, *label, *value;
  int first, last;  // Exponents of two.
  const Action *less, *more;
} PowerSlider;

// Returns the inside of the panel, and leaves in `*area` the inside of the rest.
Rect plot_screen_panel(Ui *ui, Rect *area);
// These are cut from the top of `*panel`.
void plot_screen_rule(Ui *ui, Rect *panel);
// Returns the new value, or 0 if it was not moved.
int plot_screen_slider(Ui *ui, Rect *panel, PowerSlider slider, int64_t current);
// "2²⁰ = 1,048,576", or "64".
const char *plot_screen_power_text(Arena *arena, int64_t count);

// Of what the controls in `flow` have left.
PlotScreenLayout plot_screen_layout(const Flow *flow, bool has_source);
void plot_screen_draw_words(Ui *ui, const PlotScreenLayout *layout, const PlotPage *page);
// Draws the plot, with the values under the pointer. Returns the spot being pressed, if any.
Spot plot_screen_figure(Ui *ui, const char *name, Rect area, float text_size, FigureSource source);
