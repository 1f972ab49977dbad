// A lesson's text: paragraphs, lists, listings, tables, pictures and formulas. Some of its styled
// spans are filled in from runs.
#pragma once

#include "figure/maths/maths.h"
#include "figure/theme.h"

typedef struct {
  const char *text;  // NULL for a value.
  int value;         // In Page.values.
  Font font;
  bool window_only;      // It speaks of keys or buttons.
  const char *link;      // May be NULL.
  const Maths *formula;  // May be NULL. If not, `text` is its plain form.
} ProseSpan;

typedef struct ProseTable ProseTable;

typedef struct {
  ARRAY(ProseSpan) spans;
  const char *marker;          // "•" or "2." before a list's item; NULL otherwise.
  int depth;                   // Of lists.
  bool listing;                // One span, whose lines are kept.
  bool keeps_size;             // A listing's long lines wrap, and it does not shrink.
  bool is_formula;             // One span, which is set apart.
  const PictureFile *picture;  // May be NULL. If not, the spans say what it shows.
  float tallest;               // That the picture may be drawn; 0 for the usual limit.
  const ProseTable *table;     // May be NULL. If not, there are no spans.
} ProseBlock;

struct ProseTable {
  int columns, rows;  // Row 0 is the heading.
  const Align *aligns;
  const ProseBlock *cells;  // Row by row.
  int first_row, end_row;   // Those to show under the heading.
};

typedef ARRAY(ProseBlock) Prose;

// `values` has the text of each of the page's values. It may be NULL, and so may any of them.
typedef struct {
  const char *const *values;
  float size;
  Color color;
} ProseStyle;

// From the top of `area`, whose height is not a limit. Returns the height used.
float prose_draw(Scene *scene, const Theme *theme, Rect area, const Prose *prose, ProseStyle style);
// A page may break between any two pieces. Each line of a listing is one, each row of a table, and
// each other block.
int prose_pieces(const Prose *prose);
// A part of a table keeps the heading and the widths of the whole.
Prose prose_slice(Arena *arena, const Prose *prose, int first, int count);
// Without the words that are only for the window.
Prose prose_for_slides(Arena *arena, const Prose *prose);
// Without styles, a line for each block.
const char *prose_plain(Arena *arena, const Prose *prose, const char *const *values);
