// A whole page, for export and for presenting: one run or a comparison, with title, code, counters,
// caption and key. It is laid out once, so nothing moves between frames, and it scales to any size.
#pragma once

#include "figure/figure.h"

typedef struct {
  float width, height;  // The scene's, in any unit: only their ratio changes the layout.
  const Theme *theme;
  unsigned parts;        // SlideParts. The device's label is always there.
  FigureOptions figure;  // Its step, motion and pan are set for each frame.
  const char *title;     // NULL for the algorithm's.
  float text_scale;      // Of all text, and of numbers as far as their cells allow; 0 is 1.
  // For a lecture hall: shows "this step" where the chosen view cannot give numbers of 48 in 1080
  // and that view gives larger ones that can be read.
  bool hall;
  bool keeps_view;  // Even in a hall.
  // Text is otherwise as large as legibility.h asks, and parts that leave no room for that go.
  bool small_text;
  bool keeps_parts;  // The user has chosen them.
  bool continues;    // Columns that have no room for numbers may go on further slides.
  float unit;        // Of a page that is a part of a larger one: slide_unit of that. Else 0.
} SlideOptions;

typedef struct Slide Slide;

// `second` is NULL for one run. Keeps pointers to the analyses, theme, title and marks. A slide is
// read-only, so several threads may draw it at once.
Slide *slide_new(Arena *arena, MeasureText measure, const Analysis *first, const Analysis *second,
                 const SlideOptions *options);
Slide *slide_of_runs(Arena *arena, MeasureText measure, const Analysis *const *runs, int count,
                     const SlideOptions *options);
const char *slide_title(Arena *arena, const Slide *slide);
// A frame for each step, or for each frame of the comparison.
int slide_frame_count(const Slide *slide);
const char *slide_caption(Arena *arena, const Slide *slide, int frame);
// For each frame, whether it is inside a closed fold; NULL in a comparison.
const bool *slide_passing_frames(Arena *arena, const Slide *slide);
// The size of the numbers in cells, in the scene's units; 0 when they are shown as colour.
float slide_text_size(const Slide *slide);
// Whether some cells are out of sight on each frame.
bool slide_scrolls(const Slide *slide);

// What had to be given up to keep the text legible.
typedef enum {
  SLIDE_LACKS_CODE = 1 << 0,
  SLIDE_LACKS_COUNTERS = 1 << 1,
  SLIDE_LACKS_KEY = 1 << 2,
  SLIDE_TURNS_PAGES = 1 << 3,
  SLIDE_SHOWS_ONE_STEP = 1 << 4,
  SLIDE_SHOWS_SOME_COLUMNS = 1 << 5,
  SLIDE_LACKS_NUMBERS = 1 << 6,
  SLIDE_CONTINUES = 1 << 7,
} SlideLosses;

unsigned slide_losses(const Slide *slide);
// A sentence that tells the user what "slides", or "some slides", have lost; NULL for none.
const char *slide_losses_notice(Arena *arena, unsigned losses, const char *slides);
// How well it shows its figures: about 1 if they are whole and legible, and less the more is lost.
float slide_worth(const Slide *slide);
// The scene's units to one of the page's, whose shorter side has 900.
float slide_unit(const SlideOptions *options);

// A frame, with its title and description. `fraction` is how far the values have travelled into
// it: 1 at rest.
Scene *slide_scene(Arena *arena, const Slide *slide, int frame, float fraction);
// Where the columns continue, a frame takes a slide for each piece of them in which it writes, and
// slide_scene is the first. Otherwise it is one piece.
int slide_piece_count(const Slide *slide, int frame);
Scene *slide_piece_scene(Arena *arena, const Slide *slide, int frame, int piece, float fraction);

// A run's name in bold with a quieter subtitle after it, cut short to fit. The window's size is 22.
void slide_draw_heading(Scene *scene, const Theme *theme, Rect area, const char *title,
                        const char *subtitle, float size);
float slide_heading_width(MeasureText measure, const char *title, const char *subtitle, float size);
