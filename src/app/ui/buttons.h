// Things to press or slide. Each shows hover and focus, and its shortcut in a tip.
#pragma once

#include "app/ui/draw.h"

typedef enum {
  LOOK_PLAIN,
  LOOK_PRIMARY,
  LOOK_QUIET,  // No outline until it is pointed at.
  LOOK_ROUND,
  LOOK_TAB,
  LOOK_CHECK,
} ButtonLook;

typedef struct {
  const char *name;  // Its label, or else its action's, when NULL.
  const char *label;
  Icon icon;
  const Action *action;  // Its keys press the button, and its label is the tip.
  const char *tip;       // In place of the action's label.
  ButtonLook look;
  bool on;  // Ticked, current or held in.
  bool disabled;
} Button;

float ui_button_width(Button button);
// Returns whether it was pressed.
bool ui_button(Ui *ui, Rect area, Button button);
// The same, cut from one end of `*row` with a gap after it.
bool ui_button_left(Ui *ui, Rect *row, Button button);
bool ui_button_right(Ui *ui, Rect *row, Button button);
bool ui_checkbox(Ui *ui, Rect area, const char *label, bool *ticked);

// A few choices side by side. Each is a widget called "name:label".
typedef struct {
  const char *name;
  const char *const *labels;
  int count;
  const Action *action;  // Goes on to the next choice.
} Segments;

float ui_segments_width(const Ui *ui, Segments segments);
// These return whether they changed the value.
bool ui_segments(Ui *ui, Rect area, Segments segments, int *chosen);
// A slider with stops from 0 to `last`. `less` and `more` may be NULL.
bool ui_slider(Ui *ui, Rect area, const char *name, int last, int *value, const Action *less,
               const Action *more);

// Scrolls content of `content_height` in `view` by wheel and by a bar along its right edge.
void ui_scroll(Ui *ui, const char *name, Rect view, float content_height, float *offset);
