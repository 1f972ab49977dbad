// One frame of a matrix figure being drawn, and the files that each draw a part of it.
#pragma once

#include "figure/matrix/lighting.h"

typedef struct {
  Scene *scene;
  const Theme *theme;
  const MatrixView *view;
  int lit;  // The event whose thread is lit, or 0.
} MatrixPainting;

// Whether a text's box is wholly in the field; one that is not is left out.
static inline bool matrix_is_in_sight(const MatrixPainting *painting, Rect rect) {
  Rect field = rect_inset(painting->view->layout->field, -0.5F, -0.5F);
  return rect.x >= field.x && rect.y >= field.y && rect_right(rect) <= rect_right(field) &&
         rect_bottom(rect) <= rect_bottom(field);
}

// Of lines, which are 1 at a label's usual size.
static inline float matrix_line_scale(const MatrixPainting *painting) {
  return painting->view->layout->label_size / 16;
}

// With `only_new`, only the cells that the step wrote.
void matrix_draw_cells(const MatrixPainting *painting, const PanelView *panel, bool only_new);
void matrix_draw_regions(const MatrixPainting *painting, const PanelView *panel);
// A value on its way between two cells, in the colour that it will have in `to`.
void matrix_draw_flying(const MatrixPainting *painting, const PanelView *to, Rect rect, int write,
                        bool is_operand);
void matrix_draw_ring(const MatrixPainting *painting, Rect cell, Color color, float width);

// The frame around the tiles, and each panel's title, note and indices.
void matrix_draw_words(const MatrixPainting *painting);
// From matrices to the tiles that the step fills from them, and back.
void matrix_draw_arrows(const MatrixPainting *painting);
void matrix_draw_flights(const MatrixPainting *painting, float fraction);
void matrix_draw_faults(const MatrixPainting *painting);
// The line under the panels, about divergence.
void matrix_draw_foot(const MatrixPainting *painting);
