// The core of an immediate-mode interface. One function builds the whole window, and is called
// once for each input and once more to paint. Widgets keep no state of their own but what is here:
// which is under the pointer, which is held, and which has the keyboard.
//
// A key goes first to the focused widget; if that leaves it, a second pass offers it as a shortcut.
// Widgets are known by name, so a name must be unique in the window.
#pragma once

#include "app/ui/canvas.h"
#include "app/ui/input.h"
#include "figure/theme.h"

// Something that can be asked for by key. Help lists those that the window asks about.
typedef struct {
  const char *label;
  const char *keys;   // As input_matches takes them; may be NULL. The first is the one shown.
  const char *group;  // Its heading in help, or NULL to leave it out.
} Action;

typedef enum { DEPTH_PAGE, DEPTH_FLOATING, DEPTH_DIALOG, DEPTH_POPUP, DEPTH_TIP } Depth;
typedef enum { POINTER_ARROW, POINTER_HAND, POINTER_TEXT, POINTER_MOVE, POINTER_HIDDEN } Pointer;

typedef enum {
  TOUCH_TAB = 1 << 0,          // Tab stops here.
  TOUCH_CLICK_FOCUS = 1 << 1,  // A click gives it the keyboard.
  TOUCH_HAND = 1 << 2,
} TouchFlags;

typedef uint64_t WidgetId;

typedef struct {
  WidgetId id;
  const char *name;
  Rect bounds;
  Depth depth;
  int flags;
} Widget;

// How the user is touching one widget in this pass.
typedef struct {
  WidgetId id;
  Rect bounds;
  bool hovered, held, pressed, clicked, focused;
  bool ringed;  // It got its focus from the keyboard, and should show it.
} Touch;

// What one pass made.
typedef struct {
  Arena *arena;
  LayerArray layers;
  ARRAY(Widget) widgets;
  ARRAY(const Action *) actions;
} UiPass;

// The one open drop-down list.
typedef struct {
  WidgetId owner;
  int highlighted;
  float scroll;
  bool reveal;  // Scroll to the highlighted choice.
  bool just_opened;
  char typed[32];
} UiPopup;

typedef struct {
  char text[1024];  // Empty when there is none.
  bool fault;
  double until;
} UiNotice;

typedef struct {
  const Theme *theme;
  Rect bounds;
  double now;

  // This pass.
  UiPass pass, previous;
  Arena *arena;   // Lives until the pass after next.
  Scene *scene;   // Where widgets draw.
  Input input;    // INPUT_NONE once something has used it.
  bool painting;  // Only this pass is seen, so the others may skip costly drawing.
  bool offering_shortcut;
  bool inert;  // Widgets are drawn but do not respond: they are behind a dialog.
  Depth depth;
  Rect clip;
  Pointer pointer;
  double wake_at;  // When to paint again with no input; INFINITY for never.

  // Between passes.
  Point mouse, press_at;
  WidgetId hot, held, focus;
  bool focus_ringed, skip_next_text;
  float grab;         // Where the held widget was taken hold of.
  double rest_since;  // When the pointer or focus reached its widget; INFINITY once it is used.
  bool keyboard_last;
  UiPopup popup;
  UiNotice notice;
} Ui;

typedef void (*UiBuild)(void *context);

void ui_init(Ui *ui);
void ui_destroy(Ui *ui);
void ui_dispatch(Ui *ui, const Input *input, UiBuild build, void *context);
// Leaves the layers to show in `ui->pass`, back to front.
void ui_paint(Ui *ui, UiBuild build, void *context);

WidgetId ui_id(const char *name);
Touch ui_touch(Ui *ui, const char *name, Rect bounds, int flags);
void ui_focus(Ui *ui, const char *name);  // NULL gives the keyboard back to the shortcuts.
bool ui_has_focus(const Ui *ui, const char *name);

void ui_consume(Ui *ui);
// These use the input up when they return true. The first is for a widget that has the focus.
bool ui_key(Ui *ui, const char *chords);
bool ui_action(Ui *ui, const Action *action);  // Accepts NULL.
bool ui_activated(Ui *ui, Touch touch);        // By a click, or by Enter or Space with the focus.
// Whether the wheel turned over `bounds` with nothing floating in between.
bool ui_wheel(Ui *ui, Rect bounds, Point *notches);

void ui_wake_in(Ui *ui, double seconds);

// Draws at `depth` from now on, and returns the earlier depth for going back to it.
Depth ui_set_depth(Ui *ui, Depth depth);
// The layer that widgets are drawing in, for giving it a veil or shadow.
Layer *ui_layer(Ui *ui);
// A scene in the window's coordinates for src/figure to draw in, above what was drawn so far.
Scene *ui_figure(Ui *ui);
// Shows a finished scene, scaled to fit `bounds`, and returns where it went.
Rect ui_show_scene(Ui *ui, const Scene *scene, Rect bounds);
// Limits drawing and touching. Clips do not nest.
void ui_clip(Ui *ui, Rect bounds);
void ui_unclip(Ui *ui);
