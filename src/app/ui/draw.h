// The look that all widgets share: text, boxes, focus rings and icons.
#pragma once

#include "app/ui/layout.h"
#include "app/ui/ui.h"

enum { TEXT_SMALL = 13, TEXT_BODY = 14, TEXT_HEADING = 21, CORNER_RADIUS = 6 };

typedef enum {
  ICON_NONE,
  ICON_PLAY,
  ICON_PAUSE,
  ICON_BACK,
  ICON_FORWARD,
  ICON_DOWN,
  ICON_UP,
  ICON_CHECK,
  ICON_CLOSE,
  ICON_PLUS,
  ICON_MINUS,
  ICON_FIT,
  ICON_THEME,
  ICON_DIE,
  ICON_PATH,
  ICON_BARS,
  ICON_LIST,
  ICON_FOLDER,
} Icon;

const Shades *ui_role(const Ui *ui, ColorRole role);
TextStyle ui_body(const Ui *ui);
TextStyle ui_muted(const Ui *ui);  // Smaller and quieter, for labels.
TextStyle ui_aligned(TextStyle style, Align align);

// Rounded up to whole units.
float ui_text_width(const char *text, TextStyle style);
// One line, centred in the height of `area` and cut short to its width. Returns its width.
float ui_text(Ui *ui, Rect area, const char *text, TextStyle style);
// The size of `text` when it is wrapped at `widest`.
Point ui_paragraph_size(Ui *ui, const char *text, TextStyle style, float widest);
// Draws a label next in `flow`, and returns the place for its control.
Rect ui_labelled_place(Ui *ui, Flow *flow, const char *label, float width);
float ui_label_width(const Ui *ui, const char *label);

void ui_fill(Ui *ui, Rect area, Color color);
// Rounded, with a hairline inside its edge. Either colour may be NO_COLOR.
void ui_box(Ui *ui, Rect area, Color fill, Color outline);
void ui_focus_ring(Ui *ui, Touch touch, float radius);
// A floating box with a shadow. It starts a layer at `depth`; returns the earlier depth.
Depth ui_card(Ui *ui, Depth depth, Rect area, Color fill, Color outline);
// A key's name in a little cap, with its right edge at that of `area`. Returns its width.
float ui_key_cap(Ui *ui, Rect area, const char *label);
float ui_key_cap_width(const char *label);
void ui_icon(Ui *ui, Icon icon, Point center, Color color);
// The program's own, about 22 units across.
void ui_mark(Scene *scene, const Theme *theme, Point center);
