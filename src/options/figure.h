// How a figure is shown.
// A zeroed FigureOptions shows the rows view at step 0, at rest.
#pragma once

#include "base/point.h"
#include "trace/thread_choice.h"

#include "base/platform/filesystem.h"
#include "trace/trace.h"

typedef enum { VIEW_ROWS, VIEW_TREE, VIEW_STEP, VIEW_COUNT } FigureView;
typedef enum { DRAWN_AS_AUTO, DRAWN_AS_MATRIX, DRAWN_AS_DIAGRAM, DRAWN_AS_COUNT } DrawnAs;
typedef enum { LABELS_VALUES, LABELS_RANGES, LABELS_LETTERS, LABELS_COUNT } CellLabels;
typedef enum {
  OVERLAY_NONE,
  OVERLAY_BANKS,
  OVERLAY_SECTORS,
  OVERLAY_DIVERGENCE,
  OVERLAY_COUNT
} Overlay;

extern const char *const OVERLAY_NAMES[OVERLAY_COUNT];  // "none", "banks", ...
extern const char *const VIEW_NAMES[VIEW_COUNT];        // "rows", "tree", "step"
extern const char *const LABEL_NAMES[LABELS_COUNT];     // "values", "ranges", "letters"

// A cell as it stands after a step. A zeroed one is nowhere.
typedef struct {
  bool found;
  Cell cell;
  int step;
  int write;       // In Analysis.writes: the one whose value it holds, or -1.
  int strip_hint;  // For the diagram, which may show a cell twice. 0 will do.
  // On a plot, in place of all that: the values on its axes, and where it was pointed at.
  double x, y;
  Point pointer;
} Spot;

typedef enum {
  MARK_LIT,     // Ringed, to draw the eye; also a cell that the student has picked.
  MARK_ASKED,   // A question mark in place of its value, with no arrows. May be in a later step.
  MARK_HIDDEN,  // Blank, with no arrows.
  MARK_RIGHT,
  MARK_WRONG,
} MarkKind;

typedef struct {
  MarkKind kind;
  Cell cell;  // An index of -1 means every cell of the buffer that the step wrote.
  int step;
} Mark;

enum { FOLD_LIST_SIZE = 96 };

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): grouped by what they decide.
typedef struct {
  // These decide the layout.
  DrawnAs drawn_as;
  char widths[64];  // Of a program's matrices: "21", or "a=21,b=19". Empty to infer them.
  int cell[2];      // The row and column, from 1, of the result whose thread is lit; 0 for any.
  // The folds to close and to open: "all", ranges of steps, or both, as in "all,2-9".
  char folded[FOLD_LIST_SIZE], unfolded[FOLD_LIST_SIZE];
  FigureView view;
  CellLabels labels;
  Overlay overlay;
  float zoom;          // Above 1 to magnify; 0 and 1 both fit the figure to its area.
  float minimum_text;  // Numbers below this size make rows scroll, where that helps. 0: default.
                       // A plot has all its text at this size.

  float maximum_text;  // To match the other side of a comparison. 0: no limit.
  // On a slide: no label is smaller than this, and numbers are a sixth larger. What cannot be
  // that large is left out. 0 in the window and on paper.
  float least_label;
  int columns_in_sight;  // On a slide whose columns continue on others. 0: all, if they can be.
  bool has_rival;        // It stays at the top of its area, level with the other side.
  bool is_spare;         // It leaves out the threads and the barriers, and sets its cells closer.

  // With a line, the table of threads by variables takes the figure's place.
  ThreadChoice threads;
  char variables[128];  // Its rows, between commas; empty for all.

  // These may change on every frame.
  int step;
  bool moving;     // The values of `step` are on their way,
  float fraction;  // and have gone this far, from 0 to 1.
  Point pan;       // How far the figure is scrolled right and down.
  Spot hovered;
  Spot selected;  // Everything that it came from is lit.
  Spot focused;   // The keyboard's cursor.
  int finding;    // The one in focus, from 1; 0 for whichever the step has reached.
  bool critical_path;
  bool blank_computed;     // For a worksheet: every arrow, and no value but the inputs.
  bool no_scroll_bars;     // For a slide, which nobody can scroll.
  bool hides_annotations;  // In the code beside it.
  int mark_count;
  const Mark *marks;
  NameArray captions;  // The user's own, as in steps.h.
} FigureOptions;

typedef enum {
  PART_TITLE = 1 << 0,
  PART_CODE = 1 << 1,  // Left out of a comparison, and of a page that is taller than wide.
  PART_COUNTERS = 1 << 2,
  PART_CAPTION = 1 << 3,
  PART_KEY = 1 << 4,
  PART_ALL = (1 << 5) - 1,
} SlideParts;

enum { SLIDE_PART_COUNT = 5 };
// "title", "code", "counters", "caption", "key": name i is the part 1 << i.
extern const char *const SLIDE_PART_NAMES[SLIDE_PART_COUNT];
