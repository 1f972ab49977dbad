// The key under a figure: only the signs that this figure uses.
#pragma once

#include "figure/figure.h"

#define KEY_TEXT_SIZE 12.5F

// One key serves `count` figures side by side. This is the height that it needs at this width, for
// any view of these runs. It is the same on every step, and is known before they are laid out.
float key_shared_height(MeasureText measure, const Analysis *const *runs, int count, float width);
// Centred in `area`.
void key_draw_shared(Scene *scene, const Theme *theme, Rect area, const Figure *const *figures,
                     const FigureOptions *options, int count);
// The height at which that key does not shrink, once the figures are laid out.
float key_full_height(MeasureText measure, const Figure *const *figures,
                      const FigureOptions *options, int count, float width);
