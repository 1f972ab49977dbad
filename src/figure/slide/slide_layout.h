// Where everything stands on a slide, on a page whose shorter side is 900 units. slide_choice.c
// tries several plans, slide_layout.c lays each out, and slide.c draws the one that is kept.
#pragma once

#include "figure/comparison.h"
#include "figure/legibility.h"
#include "figure/panel/code_panel.h"
#include "figure/slide/slide.h"
#include "figure/slide/slide_meters.h"

enum { SLIDE_MOST_PIECES = 8 };

typedef enum { CODE_NONE, CODE_BESIDE, CODE_NARROW, CODE_UNDER } CodePlace;

typedef struct {
  CodePlace code;
  int columns;    // Of a comparison's sides; the rest go in further rows.
  float lean;     // Of two sides: how much more of the room the second takes than the first.
  bool is_spare;  // As in FigureOptions. The key then stays only if the footer has room for it.
  bool shows_one_step;
  bool lacks_counters;
} SlidePlan;

// An area's width is 0 when that part is left out.
typedef struct {
  Figure *figure;
  Point *pans;  // For each step.
  Rect area, heading, figure_area, note, meters;
} SlideSide;

struct Slide {
  SlideOptions options;
  MeasureText measure;
  const Analysis *runs[MAX_SIDES];
  int side_count;
  const Comparison *comparison;  // NULL for one run.
  float scale;                   // From the page's units to the scene's.
  float title_scale;             // Of titles and the caption.
  float label_size, code_size;
  SlidePlan plan;
  int columns, first_column;  // Where they continue: of the widest side, and the first in sight.
  Rect page, title, code, caption, key, footer;
  SlideMeters meters;
  SlideSide sides[MAX_SIDES];
};

static const float SLIDE_SHORTER_SIDE = 900, SLIDE_MARGIN = 40, SLIDE_GUTTER = 28;
static const float SLIDE_TITLE_SIZE = 35, SLIDE_HEADING_SIZE = 31, SLIDE_CAPTION_SIZE = 25;
// Of labels and code, where they may be small.
static const float SLIDE_SMALL_SHARE = 0.74F;
static const float SLIDE_NOTE_SHARE = 1.1F;  // Of a label.

// `slide` with its areas and figures.
Slide slide_arranged(Arena *arena, Slide slide, SlidePlan plan);
// The first column of a piece of a frame, where the columns continue.
int slide_first_column(const Slide *slide, int frame, int piece);
CodePanel slide_code_panel(const Slide *slide, int frame);

// Its words, which the layout must leave room for.
const char *slide_subtitle(Arena *arena, const Slide *slide);
const char *slide_side_subtitle(Arena *arena, const Slide *slide, int side, int frame);
const char *slide_devices(Arena *arena, const Slide *slide);
const char *slide_position(Arena *arena, const Slide *slide, int frame);
const char *slide_description(Arena *arena, const Slide *slide, int frame);
int slide_step(const Slide *slide, int side, int frame);
