#include "app/ui/buttons.h"

#include "app/ui/overlays.h"
#include "base/integers.h"

enum { LABEL_PADDING = 14, ICON_WIDTH = 22, CHECK_SIZE = 16, SEGMENT_PADDING = 10 };

float ui_button_width(Button button) {
  if (!button.label) return CONTROL_HEIGHT;
  Font font = button.look == LOOK_TAB ? FONT_BOLD : FONT_MEDIUM;
  float text = ui_text_width(button.label, (TextStyle){.font = font, .size = TEXT_BODY});
  if (button.look == LOOK_CHECK) return CHECK_SIZE + 16 + text;
  return text + (button.icon ? ICON_WIDTH - 4 : 0) + 2 * LABEL_PADDING;
}

static void draw_tab(Ui *ui, Touch touch, Button button) {
  Touch inner = touch;
  inner.bounds = layout_center(touch.bounds, touch.bounds.width - 4, CONTROL_HEIGHT);
  if (touch.hovered) ui_box(ui, inner.bounds, ui->theme->hover, NO_COLOR);
  ui_focus_ring(ui, inner, CORNER_RADIUS);
  Color ink = button.on || touch.hovered ? ui->theme->text : ui->theme->text_muted;
  ui_text(ui, touch.bounds, button.label,
          text_style(button.on ? FONT_BOLD : FONT_MEDIUM, TEXT_BODY, ink, ALIGN_CENTER));
  Rect underline = rect_inset(layout_bottom(&touch.bounds, 3), LABEL_PADDING, 0);
  if (button.on) ui_fill(ui, underline, ui_role(ui, COLOR_ACCENT)->strong);
}

static void draw_check(Ui *ui, Touch touch, Button button) {
  const Shades *accent = ui_role(ui, COLOR_ACCENT);
  if (touch.hovered) ui_box(ui, touch.bounds, ui->theme->hover, NO_COLOR);
  Rect rest = touch.bounds;
  Rect square = layout_center(layout_left(&rest, CHECK_SIZE + 8), CHECK_SIZE, CHECK_SIZE);
  scene_rect(ui->scene, rect_inset(square, 0.5F, 0.5F), 4,
             button.on ? accent->strong : ui->theme->surface,
             stroke_solid(button.on ? accent->strong : ui->theme->border_strong, 1));
  if (button.on) ui_icon(ui, ICON_CHECK, rect_center(square), accent->on_strong);
  layout_left(&rest, 3);
  ui_text(ui, rest, button.label, ui_body(ui));
  ui_focus_ring(ui, touch, CORNER_RADIUS);
}

static void draw_face(Ui *ui, Rect area, Button button, Color ink) {
  if (button.icon && button.label) {
    layout_left(&area, LABEL_PADDING - 6);
    ui_icon(ui, button.icon, rect_center(layout_left(&area, ICON_WIDTH)), ink);
    layout_right(&area, LABEL_PADDING - 4);
  } else if (button.icon) {
    ui_icon(ui, button.icon, rect_center(area), ink);
  }
  if (button.label)
    ui_text(ui, area, button.label, text_style(FONT_MEDIUM, TEXT_BODY, ink, ALIGN_CENTER));
}

static void draw_button(Ui *ui, Touch touch, Button button) {
  const Theme *theme = ui->theme;
  Color fill = touch.hovered ? theme->hover : theme->surface;
  Color outline = theme->border_strong, ink = theme->text;
  if (button.look == LOOK_PRIMARY || button.look == LOOK_ROUND) {
    float fade = button.disabled ? 0.6F : touch.hovered ? 0.2F : 0;
    fill = outline = color_mix(theme->primary, theme->background, fade);
    ink = theme->on_primary;
  } else if (button.on) {
    const Shades *accent = ui_role(ui, COLOR_ACCENT);
    fill = touch.hovered ? accent->tint : accent->wash;
    outline = accent->strong;
    ink = accent->text;
  } else {
    if (button.look == LOOK_QUIET) outline = NO_COLOR;
    if (button.look == LOOK_QUIET && !touch.hovered) fill = NO_COLOR;
    if (button.disabled) ink = theme->border_strong;
  }
  if (touch.held && touch.hovered) fill = color_mix(fill, ink, 0.12F);
  if (button.look == LOOK_ROUND)
    scene_ellipse(ui->scene, touch.bounds, fill, NO_STROKE);
  else
    ui_box(ui, touch.bounds, fill, outline);
  draw_face(ui, touch.bounds, button, ink);
  ui_focus_ring(ui, touch, button.look == LOOK_ROUND ? touch.bounds.height / 2 : CORNER_RADIUS);
}

bool ui_button(Ui *ui, Rect area, Button button) {
  const char *name = button.name ? button.name : button.label;
  if (!name) name = button.action ? button.action->label : "";
  Touch touch = ui_touch(ui, name, area, TOUCH_TAB | (button.disabled ? 0 : TOUCH_HAND));
  ui_tip(ui, touch, button.tip, button.action);
  bool pressed = ui_action(ui, button.action) || ui_activated(ui, touch);
  if (button.disabled) pressed = touch.hovered = false;
  if (button.look == LOOK_TAB)
    draw_tab(ui, touch, button);
  else if (button.look == LOOK_CHECK)
    draw_check(ui, touch, button);
  else
    draw_button(ui, touch, button);
  return pressed;
}

bool ui_button_left(Ui *ui, Rect *row, Button button) {
  Rect area = layout_left(row, ui_button_width(button));
  layout_left(row, button.look == LOOK_QUIET ? 2 : CONTROL_GAP);
  return ui_button(ui, layout_center(area, area.width, CONTROL_HEIGHT), button);
}

bool ui_button_right(Ui *ui, Rect *row, Button button) {
  Rect area = layout_right(row, ui_button_width(button));
  layout_right(row, CONTROL_GAP);
  return ui_button_left(ui, &area, button);
}

bool ui_checkbox(Ui *ui, Rect area, const char *label, bool *ticked) {
  if (!ui_button(ui, area, (Button){.label = label, .look = LOOK_CHECK, .on = *ticked}))
    return false;
  *ticked = !*ticked;
  return true;
}

float ui_segments_width(const Ui *ui, Segments segments) {
  float width = 4;
  for (int i = 0; i < segments.count; i++)
    width += ui_text_width(segments.labels[i], ui_muted(ui)) + 2 * SEGMENT_PADDING;
  return width;
}

bool ui_segments(Ui *ui, Rect area, Segments segments, int *chosen) {
  int before = *chosen, count = segments.count;
  Touch group = ui_touch(ui, segments.name, area, TOUCH_TAB);
  if (ui_action(ui, segments.action) || (group.focused && ui_key(ui, "Right Down Space")))
    *chosen = (*chosen + 1) % count;
  if (group.focused && ui_key(ui, "Left Up")) *chosen = (*chosen + count - 1) % count;
  ui_tip(ui, group, NULL, segments.action);
  ui_box(ui, area, ui->theme->panel, ui->theme->border);
  ui_focus_ring(ui, group, CORNER_RADIUS);

  float spare = (area.width - ui_segments_width(ui, segments)) / (float)count;
  Rect rest = rect_inset(area, 2, 2);
  for (int i = 0; i < count; i++) {
    const char *label = segments.labels[i];
    TextStyle style = ui_aligned(ui_muted(ui), ALIGN_CENTER);
    Rect part =
        layout_left(&rest, roundf(ui_text_width(label, style) + 2 * SEGMENT_PADDING + spare));
    Touch touch =
        ui_touch(ui, arena_printf(ui->arena, "%s:%s", segments.name, label), part, TOUCH_HAND);
    if (touch.clicked) *chosen = i;
    ui_tip(ui, touch, NULL, segments.action);
    if (i == *chosen)
      ui_box(ui, part, ui->theme->surface, ui->theme->border_strong);
    else if (touch.hovered)
      ui_box(ui, part, ui->theme->hover, NO_COLOR);
    if (i == *chosen || touch.hovered) style.color = ui->theme->text;
    ui_text(ui, part, label, style);
  }
  return *chosen != before;
}

bool ui_slider(Ui *ui, Rect area, const char *name, int last, int *value, const Action *less,
               const Action *more) {
  int before = *value;
  Touch touch = ui_touch(ui, name, area, TOUCH_TAB | TOUCH_HAND);
  Rect track = layout_center(area, area.width - 16, 4);
  if (touch.held) *value = (int)lroundf((ui->mouse.x - track.x) / track.width * (float)last);
  if (ui_action(ui, less) || (touch.focused && ui_key(ui, "Left Down"))) --*value;
  if (ui_action(ui, more) || (touch.focused && ui_key(ui, "Right Up"))) ++*value;
  *value = int_clamp(*value, 0, last);
  if (less && more) {
    Action both = {name, arena_printf(ui->arena, "%s %s", less->keys, more->keys), NULL};
    ui_tip(ui, touch, NULL, &both);
  }

  scene_rect(ui->scene, track, 2, ui->theme->border, NO_STROKE);
  track.width *= (float)*value / (float)int_max(last, 1);
  scene_rect(ui->scene, track, 2, ui->theme->text_muted, NO_STROKE);
  float radius = touch.hovered ? 7 : 6;
  Rect knob = {rect_right(track) - radius, track.y + 2 - radius, 2 * radius, 2 * radius};
  scene_ellipse(ui->scene, knob, ui->theme->surface, stroke_solid(ui->theme->text, 2));
  ui_focus_ring(ui, touch, CORNER_RADIUS);
  return *value != before;
}

void ui_scroll(Ui *ui, const char *name, Rect view, float content_height, float *offset) {
  enum { NOTCH = 56, BAR_WIDTH = 12, SHORTEST_THUMB = 28 };
  float hidden = content_height - view.height;
  if (hidden <= 0) {
    *offset = 0;
    return;
  }
  Point notches;
  if (ui_wheel(ui, view, &notches)) *offset -= notches.y * NOTCH;
  Rect bar = layout_right(&view, BAR_WIDTH);
  float length = fmaxf(SHORTEST_THUMB, bar.height * bar.height / content_height);
  float travel = fmaxf(1, bar.height - length);
  Touch touch = ui_touch(ui, name, bar, 0);
  if (touch.pressed) {
    ui->grab = ui->mouse.y - (bar.y + *offset / hidden * travel);
    if (ui->grab < 0 || ui->grab > length) ui->grab = length / 2;
  }
  if (touch.held) *offset = (ui->mouse.y - ui->grab - bar.y) / travel * hidden;
  *offset = roundf(fmaxf(0, fminf(*offset, hidden)));
  Rect thumb = {bar.x + 4, bar.y + *offset / hidden * travel, 5, length};
  scene_rect(ui->scene, thumb, 2.5F,
             touch.hovered ? ui->theme->text_muted : ui->theme->border_strong, NO_STROKE);
}
