// Where a matrix figure's panels go. They are put in lines, in the way that gives the largest
// cells.
#pragma once

#include "figure/matrix/model.h"
#include "figure/scene.h"

// In sizes of a label: the lines of words at a panel, and the padding of the frame around tiles.
#define MATRIX_TITLE_LINE 1.5F
#define MATRIX_NOTE_LINE 1.4F
#define MATRIX_INDEX_LINE 1.15F
#define MATRIX_INDEX_TEXT 0.72F
#define MATRIX_FRAME_PADDING 0.7F

typedef struct {
  Rect box;    // With its words and indices.
  Rect grid;   // Its cells.
  Rect words;  // The title and the note: over the grid, or under a tile's.
  float cell_width, cell_height;
  float text_size;         // 0 when cells are too small for numbers.
  float widest;            // Of its numbers, in their size.
  double least, greatest;  // Of its values.
  float beside;      // Of a cell's height: the room right of its number for its bank, on a slide.
  float aspect;      // Of a cell.
  const char *size;  // "8 × 8"
  float title_width, index_width;
  bool has_note, has_corners;
} PanelBox;

typedef struct {
  const MatrixModel *model;
  MeasureText measure;
  Rect area;
  Rect field;  // Where the panels are. Under it is a line about divergence, if that is shown.
  CellLabels labels;
  Overlay overlay;
  bool shows_sectors, shows_banks;
  bool has_rival;
  float label_size, largest_text;
  float least_label, least_text;  // On a slide; else 0.
  float pitch, tile_scale, zoom;  // The height of a cell when it fits; of a tile's, over that.
  int order[MATRIX_MOST_PANELS];
  unsigned breaks;  // Bit i: a new line begins at order[i].
  bool is_flush_right;
  bool is_in_tiers;  // The tiles have the last line, and each has its title and note side by side.
  PanelBox boxes[MATRIX_MOST_PANELS];
  Rect frame;  // Around the tiles; its width is 0 if there are none.
  Point pan_limit;
} MatrixLayout;

// Colour then tells what a warp's request costs, and not where a value came from.
static inline bool matrix_shows_costs(const MatrixLayout *layout) {
  return layout->shows_sectors || layout->shows_banks;
}

// The size of text that is a share of a label's, where it may be that small.
static inline float matrix_small_text(const MatrixLayout *layout, float share) {
  return fmaxf(share * layout->label_size, layout->least_label);
}

MatrixLayout *matrix_lay_out(Arena *arena, const Analysis *analysis, MeasureText measure, Rect area,
                             const FigureOptions *options);
void matrix_set_zoom(MatrixLayout *layout, float zoom);
