// A lesson's text: paragraphs, lists and listings of styled spans, some of them filled in from
// runs.
#pragma once

#include "figure/theme.h"

typedef struct {
  const char *text;  // NULL for a value.
  int value;         // In Page.values.
  Font font;
  bool window_only;  // It speaks of keys or buttons.
} ProseSpan;

typedef struct {
  ARRAY(ProseSpan) spans;
  const char *marker;  // "•" or "2." before a list's item; NULL otherwise.
  int depth;           // Of lists.
  bool listing;        // One span, whose lines are kept.
} ProseBlock;

typedef ARRAY(ProseBlock) Prose;

// `values` has the text of each of the page's values. It may be NULL, and so may any of them.
typedef struct {
  const char *const *values;
  float size;
  Color color;
} ProseStyle;

// From the top of `area`, whose height is not a limit. Returns the height used.
float prose_draw(Scene *scene, const Theme *theme, Rect area, const Prose *prose, ProseStyle style);
// Without the words that are only for the window.
Prose prose_for_slides(Arena *arena, const Prose *prose);
// Without styles, a line for each block.
const char *prose_plain(Arena *arena, const Prose *prose, const char *const *values);
