// Where everything stands on a slide, on a page whose shorter side is 900 units.
#pragma once

#include "figure/comparison.h"
#include "figure/panel/meters.h"
#include "figure/slide/slide.h"

// An area's width is 0 when that part is left out.
typedef struct {
  const Analysis *analysis;
  Figure *figure;
  Point *pans;  // For each step.
  Rect heading, figure_area, key, note, meters;
  int meter_count, meter_columns;
} SlideSide;

struct Slide {
  SlideOptions options;
  MeasureText measure;
  const Comparison *comparison;  // NULL for one run.
  float scale;                   // From the page's units to the scene's.
  float note_size;               // Before part_scale.
  float part_scale;              // Of the parts around a diagram, from their size in the window.
  Rect page, title, code, caption, footer, divider;
  SlideSide sides[MAX_SIDES];
  int side_count;
};

static const float SLIDE_SHORTER_SIDE = 900, SLIDE_MARGIN = 44, SLIDE_PART_SCALE = 1.2F;
// Sizes at a part_scale of 1.
static const float SLIDE_TITLE_SIZE = 28, SLIDE_HEADING_SIZE = 22, SLIDE_CAPTION_SIZE = 20,
                   SLIDE_NOTE_SIZE = 14, SLIDE_CODE_SIZE = 13.5F, SLIDE_FOOTER_SIZE = 12;
