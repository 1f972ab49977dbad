// Presenting: the figure and its caption on the whole screen, large enough for the back row, and
// worked by a clicker. The controls come out over it while one of them is in use. It shares the
// stage's place in the steps, so leaving it loses nothing.
#pragma once

#include "app/stage/stage.h"
#include "figure/slide/slide.h"

// A zeroed one is not presenting.
typedef struct {
  bool active, blank;
  int detail;     // Which of the sets of counters, key and code is on show.
  bool up_close;  // The stage's own figure is on show, to be pointed at and zoomed, and no slide.
  bool view_chosen;   // The presenter picked the view, so the hall's needs do not override it.
  bool asks_column;   // The controls were brought out for a column to be picked.
  int text_steps;     // Above or below the usual size.
  Playback playback;  // For a subject that is not a stage.
  double pointer_until;

  // A cache.
  Arena *arena;
  const Slide *slide;
  uint64_t slide_key;
} Presentation;

// `stage` may be NULL. A selection or a zoom in it is kept in sight.
void present_begin(Presentation *presentation, Ui *ui, const Stage *stage, int frame);
void present_destroy(Presentation *presentation);
// Any shortcut puts a notice away, and Escape then does nothing else. Call it before keys are read.
void present_dismiss_notice(Ui *ui);
// Shows the stage if there is one, or else the subject. Both may be NULL.
void present_build(Presentation *presentation, Ui *ui, Rect area, Stage *stage,
                   const Subject *subject);
