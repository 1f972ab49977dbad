// The key under a figure: only the signs that this figure uses.
#pragma once

#include "figure/figure.h"

#define KEY_TEXT_SIZE 12.5F

// The height that the key of any view of `analysis` needs at this width. It is the same on every
// step, and is known before the figure is laid out.
float key_height(MeasureText measure, const Analysis *analysis, float width);
// Centred in `area`.
void key_draw(Scene *scene, const Theme *theme, Rect area, const Figure *figure,
              const FigureOptions *options);

// One key for `count` figures side by side.
float key_shared_height(MeasureText measure, const Analysis *const *runs, int count, float width);
void key_draw_shared(Scene *scene, const Theme *theme, Rect area, const Figure *const *figures,
                     const FigureOptions *options, int count);
// The height at which that key does not shrink, once the figures are laid out.
float key_full_height(MeasureText measure, const Figure *const *figures,
                      const FigureOptions *options, int count, float width);
