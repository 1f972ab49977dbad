// Text in one style or several, broken into lines and set in the order that its scripts are read.
#pragma once

#include "base/text.h"
#include "figure/direction.h"
#include "figure/scene.h"

typedef struct {
  int start, end;  // In the passage's text.
  TextStyle style;
  bool unbroken;  // It stays on one line if it can.
  float kern;     // Room before it. If negative, it is set over or under the span before.
} PassageSpan;

typedef struct {
  MeasureText measure;
  Text text;
  ARRAY(PassageSpan) spans;
  Direction direction;  // With none, each paragraph has that of its own words.
  float kern;           // For the next span.
  char *breaks;         // Found when first needed.
} Passage;

// Zeroed, it is the place before the first line.
typedef struct {
  int start, end;  // Without the spaces at its end.
  int next;        // Where the line after it starts.
  TextJoin join;   // To the line before; JOIN_NONE at the start of a paragraph.
  bool right_to_left;
} PassageLine;

static inline Passage passage_new(Arena *arena, MeasureText measure) {
  return (Passage){.measure = measure, .text.arena = arena};
}

void passage_add(Passage *passage, const char *text, TextStyle style, bool unbroken);
// Moves `line` on to the next, or returns false. Lines end at newlines and where Unicode allows,
// but seldom inside a formula, and inside a word only if it is wider than `width`.
bool passage_next_line(Passage *passage, PassageLine *line, float width);
// The width of its longest word, and of its longest line if none is broken.
void passage_widths(Passage *passage, float *least, float *most);
// ALIGN_LEFT is the side where the line starts, which is the right for Arabic or Hebrew.
void passage_draw_line(Scene *scene, const Passage *passage, PassageLine line, float left,
                       float width, float baseline);
// The bytes of whole characters at the start of `text` that fit, up to a newline.
int passage_fitting_length(MeasureText measure, const char *text, Font font, float size,
                           float width);
