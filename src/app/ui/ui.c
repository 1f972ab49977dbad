#include "app/ui/ui.h"

#include <math.h>
#include <string.h>

#include "app/ui/layout.h"
#include "base/hash.h"
#include "paint/fonts.h"

static const Point NOWHERE = {-1e6f, -1e6f};

void ui_init(Ui *ui) {
  *ui = (Ui){.pass.arena = arena_new(),
             .previous.arena = arena_new(),
             .mouse = NOWHERE,
             .wake_at = INFINITY,
             .rest_since = INFINITY};
}

void ui_destroy(Ui *ui) {
  arena_free(ui->pass.arena);
  arena_free(ui->previous.arena);
}

WidgetId ui_id(const char *name) {
  return hash_text(HASH_START, name);
}

static const Widget *widget_under_pointer(const UiPass *pass, Point mouse) {
  const Widget *top = NULL;
  for (int i = 0; i < pass->widgets.count; i++) {
    const Widget *widget = &pass->widgets.items[i];
    if (rect_contains(widget->bounds, mouse) && (!top || widget->depth >= top->depth)) top = widget;
  }
  return top;
}

static int find_widget(const UiPass *pass, WidgetId id) {
  for (int i = 0; i < pass->widgets.count; i++)
    if (pass->widgets.items[i].id == id) return i;
  return -1;
}

// Returns whether it changed.
static bool update_hot(Ui *ui) {
  const Widget *widget = widget_under_pointer(&ui->pass, ui->mouse);
  WidgetId hot = widget ? widget->id : 0;
  if (hot == ui->hot) return false;
  ui->hot = hot;
  if (!ui->keyboard_last) ui->rest_since = ui->now;
  return true;
}

static void push_layer(Ui *ui, Layer layer) {
  layer.depth = (int)ui->depth;
  ARRAY_PUSH(ui->arena, ui->pass.layers, layer);
}

static void start_interface_layer(Ui *ui) {
  ui->scene = scene_new(ui->arena, fonts_measure, ui->bounds.width, ui->bounds.height, NO_COLOR);
  push_layer(ui, (Layer){.scene = ui->scene, .scale = 1, .clip = ui->clip});
}

// An insertion sort, as layers of one depth must keep their order.
static void sort_layers(LayerArray *layers) {
  for (int i = 1; i < layers->count; i++) {
    Layer layer = layers->items[i];
    int place = i;
    for (; place > 0 && layers->items[place - 1].depth > layer.depth; place--)
      layers->items[place] = layers->items[place - 1];
    layers->items[place] = layer;
  }
}

static void run_pass(Ui *ui, Input input, UiBuild build, void *context) {
  ui->arena = ui->previous.arena;
  ui->previous = ui->pass;
  arena_clear(ui->arena);
  ui->pass = (UiPass){.arena = ui->arena};
  ui->input = input;
  ui->inert = false;
  ui->depth = DEPTH_PAGE;
  ui->clip = ui->bounds;
  ui->pointer = POINTER_ARROW;
  ui->wake_at = INFINITY;
  start_interface_layer(ui);
  build(context);
  if (find_widget(&ui->pass, ui->focus) < 0) ui->focus = 0;
  if (find_widget(&ui->pass, ui->popup.owner) < 0) ui->popup.owner = 0;
}

static void move_focus(Ui *ui, int direction) {
  int count = ui->pass.widgets.count, at = find_widget(&ui->pass, ui->focus);
  if (at < 0) at = direction > 0 ? -1 : 0;
  for (int tried = 0; tried < count; tried++) {
    at = (at + direction + count) % count;
    if (!(ui->pass.widgets.items[at].flags & TOUCH_TAB)) continue;
    ui_focus(ui, ui->pass.widgets.items[at].name);
    ui->rest_since = ui->now;
    return;
  }
}

static void offer_key(Ui *ui, const Input *input, UiBuild build, void *context) {
  if (ui->focus || ui->popup.owner) {
    run_pass(ui, *input, build, context);
    if (ui->input.kind == INPUT_NONE) return;
  }
  if (input_matches(input, "Tab Shift+Tab")) {
    move_focus(ui, input->shift ? -1 : 1);
    return;
  }
  ui->offering_shortcut = true;
  run_pass(ui, *input, build, context);
  ui->offering_shortcut = false;
  // A letter that moved the focus to a field must not also be typed into it.
  if (ui->input.kind == INPUT_NONE)
    ui->skip_next_text = input->kind == INPUT_KEY;
  else if (input_matches(input, "Escape"))
    ui->focus = 0;
}

static void dispatch_key(Ui *ui, const Input *input, UiBuild build, void *context) {
  bool skipped = input->kind == INPUT_TEXT && ui->skip_next_text;
  ui->skip_next_text = false;
  ui->keyboard_last = true;
  ui->rest_since = INFINITY;
  if (!skipped) offer_key(ui, input, build, context);
}

static void dispatch_pointer(Ui *ui, const Input *input, UiBuild build, void *context) {
  ui->keyboard_last = ui->skip_next_text = false;
  if (input->kind == INPUT_LEAVE && !ui->held) ui->mouse = NOWHERE;
  if (input->kind == INPUT_MOVE || input->kind == INPUT_PRESS || input->kind == INPUT_RELEASE)
    ui->mouse = input->at;
  update_hot(ui);
  if (input->kind == INPUT_PRESS) {
    ui->held = ui->hot;
    ui->press_at = ui->mouse;
    ui->rest_since = INFINITY;
    ui->focus_ringed = false;
    if (ui->focus != ui->hot) ui->focus = 0;
  }
  run_pass(ui, *input, build, context);
  if (input->kind == INPUT_RELEASE) ui->held = 0;
}

void ui_dispatch(Ui *ui, const Input *input, UiBuild build, void *context) {
  if (input->kind == INPUT_KEY || input->kind == INPUT_TEXT)
    dispatch_key(ui, input, build, context);
  else
    dispatch_pointer(ui, input, build, context);
  // The next input may come before a frame does, and must meet the widgets as they now are.
  if (input->kind != INPUT_MOVE) run_pass(ui, (Input){0}, build, context);
}

void ui_paint(Ui *ui, UiBuild build, void *context) {
  update_hot(ui);
  ui->painting = true;
  run_pass(ui, (Input){0}, build, context);
  ui->painting = false;
  sort_layers(&ui->pass.layers);
  if (update_hot(ui)) ui_wake_in(ui, 0);
}

Touch ui_touch(Ui *ui, const char *name, Rect bounds, int flags) {
  Touch touch = {.id = ui_id(name), .bounds = bounds};
  if (ui->inert) return touch;
  Widget widget = {touch.id, arena_strdup(ui->arena, name), rect_intersection(bounds, ui->clip),
                   ui->depth, flags};
  ARRAY_PUSH(ui->arena, ui->pass.widgets, widget);

  touch.held = ui->held == touch.id;
  touch.hovered = ui->hot == touch.id && (touch.held || !ui->held);
  touch.pressed = touch.held && ui->input.kind == INPUT_PRESS;
  touch.clicked = touch.held && touch.hovered && ui->input.kind == INPUT_RELEASE;
  if (touch.pressed && (flags & TOUCH_CLICK_FOCUS)) ui->focus = touch.id;
  touch.focused = ui->focus == touch.id;
  touch.ringed = touch.focused && ui->focus_ringed;
  if (touch.hovered && (flags & TOUCH_HAND)) ui->pointer = POINTER_HAND;
  return touch;
}

void ui_focus(Ui *ui, const char *name) {
  ui->focus = name ? ui_id(name) : 0;
  ui->focus_ringed = ui->keyboard_last;
}

bool ui_has_focus(const Ui *ui, const char *name) {
  return !ui->inert && ui->focus == ui_id(name);
}

void ui_consume(Ui *ui) {
  ui->input.kind = INPUT_NONE;
}

bool ui_key(Ui *ui, const char *chords) {
  if (ui->offering_shortcut || !input_matches(&ui->input, chords)) return false;
  ui_consume(ui);
  return true;
}

bool ui_action(Ui *ui, const Action *action) {
  if (!action) return false;
  ARRAY_PUSH(ui->arena, ui->pass.actions, action);
  if (ui->inert || !ui->offering_shortcut || !input_matches(&ui->input, action->keys)) return false;
  ui_consume(ui);
  return true;
}

bool ui_activated(Ui *ui, Touch touch) {
  return touch.clicked || (touch.focused && ui_key(ui, "Return Space"));
}

bool ui_wheel(Ui *ui, Rect bounds, Point *notches) {
  if (ui->inert || ui->input.kind != INPUT_WHEEL || !rect_contains(bounds, ui->mouse)) return false;
  const Widget *top = widget_under_pointer(&ui->previous, ui->mouse);
  if (top && top->depth > ui->depth) return false;
  *notches = ui->input.wheel;
  ui_consume(ui);
  return true;
}

void ui_wake_in(Ui *ui, double seconds) {
  ui->wake_at = fmin(ui->wake_at, ui->now + seconds);
}

Depth ui_set_depth(Ui *ui, Depth depth) {
  Depth earlier = ui->depth;
  ui->depth = depth;
  start_interface_layer(ui);
  return earlier;
}

Layer *ui_layer(Ui *ui) {
  return &ARRAY_LAST(ui->pass.layers);
}

Scene *ui_figure(Ui *ui) {
  Scene *scene = scene_new(ui->arena, fonts_measure, ui->bounds.width, ui->bounds.height, NO_COLOR);
  push_layer(ui, (Layer){.scene = scene, .scale = 1, .clip = ui->clip});
  start_interface_layer(ui);
  return scene;
}

Rect ui_show_scene(Ui *ui, const Scene *scene, Rect bounds) {
  float scale = fminf(bounds.width / scene->width, bounds.height / scene->height);
  Rect fitted = layout_center(bounds, scene->width * scale, scene->height * scale);
  if (scene->background.visible) scene_rect(ui->scene, fitted, 0, scene->background, NO_STROKE);
  push_layer(ui, (Layer){.scene = scene,
                         .origin = {fitted.x, fitted.y},
                         .scale = scale,
                         .clip = rect_intersection(fitted, ui->clip)});
  start_interface_layer(ui);
  return fitted;
}

void ui_clip(Ui *ui, Rect bounds) {
  ui->clip = bounds;
  start_interface_layer(ui);
}

void ui_unclip(Ui *ui) {
  ui_clip(ui, ui->bounds);
}
