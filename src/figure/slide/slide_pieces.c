// Which columns each slide holds, where a run is too wide for one. All hold equally many, so the
// last may repeat a few of the one before.
#include "base/integers.h"
#include "figure/slide/slide_layout.h"

// Following a step leaves the pan alone if something that the step writes is in sight.
static bool writes_in_sight(const Slide *slide, int frame, int first_column) {
  for (int i = 0; i < slide->side_count; i++) {
    const SlideSide *side = &slide->sides[i];
    if (slide->comparison && !slide->comparison->frames.items[frame].advanced[i]) continue;
    FigureOptions figure = slide->options.figure;
    figure.step = slide_step(slide, i, frame);
    figure.pan =
        (Point){figure_pan_to_column(side->figure, first_column), side->pans[figure.step].y};
    if (figure_pan_to_step(side->figure, &figure).x == figure.pan.x) return true;
  }
  return false;
}

// The input has every piece, and so has a frame that writes nowhere. Returns how many there are.
static int find_pieces(const Slide *slide, int frame, int firsts[SLIDE_MOST_PIECES]) {
  int in_sight = slide->options.figure.columns_in_sight, count = 0;
  for (bool shows_all = frame == 0; count == 0; shows_all = true)
    for (int column = 0; column < slide->columns; column += in_sight) {
      int first = int_min(column, slide->columns - in_sight);
      if (shows_all || writes_in_sight(slide, frame, first)) firsts[count++] = first;
    }
  return count;
}

int slide_piece_count(const Slide *slide, int frame) {
  int firsts[SLIDE_MOST_PIECES];
  return slide->columns ? find_pieces(slide, frame, firsts) : 1;
}

int slide_first_column(const Slide *slide, int frame, int piece) {
  int firsts[SLIDE_MOST_PIECES];
  return firsts[int_min(piece, find_pieces(slide, frame, firsts) - 1)];
}
