#include "app/ui/overlays.h"

#include <stdio.h>
#include <string.h>

#include "figure/direction.h"
#include "figure/paragraph.h"

enum { TIP_WIDEST = 320, MESSAGE_WIDEST = 560, PADDING_X = 10, PADDING_Y = 7, WINDOW_EDGE = 8 };
static const double TIP_DELAY = 0.45;

// Centred under `anchor`, or over it where there is no room.
static Rect place_beside(const Ui *ui, Rect anchor, Point size) {
  Rect card = {rect_center(anchor).x - size.x / 2, rect_bottom(anchor) + 8, size.x, size.y};
  Rect room = rect_inset(ui->bounds, WINDOW_EDGE, WINDOW_EDGE);
  if (rect_bottom(card) > rect_bottom(room)) card.y = anchor.y - 8 - size.y;
  return layout_keep_inside(card, room);
}

static Point padded(Point size) {
  return (Point){size.x + 2 * PADDING_X, size.y + 2 * PADDING_Y};
}

static void draw_wrapped(Ui *ui, Rect area, float widest, const char *text, TextStyle style) {
  // As wide as it was when measured, so that it breaks alike.
  if (direction_of(text) == RIGHT_TO_LEFT) area.x = rect_right(area) - widest;
  area.width = widest;
  paragraph_draw(ui->scene, area, text, style);
}

static bool tip_is_due(Ui *ui, Touch touch) {
  bool resting = ui->keyboard_last ? touch.ringed : touch.hovered && !touch.held;
  if (!resting || ui->popup.owner || isinf(ui->rest_since)) return false;
  double wait = ui->rest_since + TIP_DELAY - ui->now;
  if (wait > 0) ui_wake_in(ui, wait);
  return wait <= 0;
}

void ui_tip(Ui *ui, Touch touch, const char *text, const Action *action) {
  if (!text && action) text = action->label;
  if (!text || !tip_is_due(ui, touch)) return;
  const char *keys[2];
  float keys_width = 0;
  for (int i = 0; i < COUNT_OF(keys); i++) {
    keys[i] = action ? input_chord_label(ui->arena, action->keys, i) : NULL;
    if (keys[i]) keys_width += ui_key_cap_width(keys[i]) + (i ? 4 : 10);
  }
  TextStyle style = text_style(FONT_MEDIUM, TEXT_SMALL, ui->theme->text, ALIGN_LEFT);
  Point size = padded(ui_paragraph_size(ui, text, style, TIP_WIDEST));
  size.x += keys_width;
  Rect card = place_beside(ui, touch.bounds, size), clip = ui->clip;
  ui->clip = ui->bounds;
  Depth earlier = ui_card(ui, DEPTH_TIP, card, ui->theme->surface, ui->theme->border_strong);
  Rect inside = rect_inset(card, PADDING_X, PADDING_Y);
  draw_wrapped(ui, inside, TIP_WIDEST, text, style);
  inside.width += 3;
  for (int i = COUNT_OF(keys) - 1; i >= 0; i--)
    if (keys[i]) layout_right(&inside, ui_key_cap(ui, inside, keys[i]) + 4);
  ui->clip = clip;
  ui_set_depth(ui, earlier);
}

void ui_callout(Ui *ui, Rect anchor, const char *text, const char *detail) {
  Point size = ui_paragraph_size(ui, text, ui_body(ui), TIP_WIDEST), below = {0};
  if (detail && *detail) below = ui_paragraph_size(ui, detail, ui_muted(ui), TIP_WIDEST);
  Rect card = place_beside(ui, anchor, padded((Point){fmaxf(size.x, below.x), size.y + below.y}));
  Depth earlier = ui_card(ui, DEPTH_TIP, card, ui->theme->surface, ui->theme->border_strong);
  Rect inside = rect_inset(card, PADDING_X, PADDING_Y);
  draw_wrapped(ui, layout_top(&inside, size.y), TIP_WIDEST, text, ui_body(ui));
  if (below.y > 0) draw_wrapped(ui, inside, TIP_WIDEST, detail, ui_muted(ui));
  ui_set_depth(ui, earlier);
}

void ui_complaint(Ui *ui, Rect control, const char *message) {
  if (ui->inert || ui->popup.owner) return;
  const Shades *fault = ui_role(ui, COLOR_FAULT);
  TextStyle style = text_style(FONT_MEDIUM, TEXT_SMALL, fault->text, ALIGN_LEFT);
  Point size = padded(ui_paragraph_size(ui, message, style, MESSAGE_WIDEST));
  Rect card = place_beside(ui, (Rect){control.x, control.y, size.x, control.height}, size);
  Depth depth = ui->depth > DEPTH_FLOATING ? ui->depth : DEPTH_FLOATING;
  Depth earlier = ui_card(ui, depth, card, fault->wash, fault->strong);
  float x = control.x + 18, edge = card.y > control.y ? card.y + 0.5F : rect_bottom(card) - 0.5F;
  float outward = card.y > control.y ? -1 : 1;
  Point notch[] = {{x - 6, edge}, {x, edge + 6 * outward}, {x + 6, edge}};
  ui_fill(ui, (Rect){x - 5, edge - 1, 10, 2}, fault->wash);
  scene_polygon(ui->scene, notch, 3, fault->wash, NO_STROKE);
  scene_polyline(ui->scene, notch, 3, stroke_solid(fault->strong, 1));
  draw_wrapped(ui, rect_inset(card, PADDING_X, PADDING_Y), MESSAGE_WIDEST, message, style);
  ui_set_depth(ui, earlier);
}

void ui_notify(Ui *ui, const char *message) {
  enum { CHARACTERS_READ_A_SECOND = 15 };
  ui->notice =
      (UiNotice){.until = ui->now + 3 + (double)strlen(message) / CHARACTERS_READ_A_SECOND};
  snprintf(ui->notice.text, sizeof ui->notice.text, "%s", message);
}

void ui_notify_fault(Ui *ui, const char *message) {
  ui_notify(ui, message);
  ui->notice.fault = true;
  ui->notice.until += 6;
}

void ui_withdraw_notice(Ui *ui, const char *message) {
  if (strcmp(ui->notice.text, message) == 0) ui->notice = (UiNotice){0};
}

enum {
  NOTICE_LEFT = 780,
  NOTICE_RIGHT = 184,
  NOTICE_HEIGHT = 46,
  NOTICE_PADDING = 56,
  NARROWEST_NOTICE = 270
};

void ui_show_notice(Ui *ui) {
  UiNotice *notice = &ui->notice;
  if (!*notice->text || ui->now >= notice->until) return;
  ui_wake_in(ui, notice->until - ui->now);
  const Shades *shades = ui_role(ui, notice->fault ? COLOR_FAULT : COLOR_ACCENT);
  // In the top bar, where it hides nothing of the page. It leaves the bar's last buttons free, and
  // the tabs too if two lines will then hold it.
  float right = rect_right(ui->bounds) - NOTICE_RIGHT;
  float widest = fmaxf(right - NOTICE_LEFT - NOTICE_PADDING, NARROWEST_NOTICE);
  if (ui_paragraph_size(ui, notice->text, ui_body(ui), widest).y > NOTICE_HEIGHT)
    widest = right - WINDOW_EDGE - NOTICE_PADDING;
  Point size = ui_paragraph_size(ui, notice->text, ui_body(ui), widest);
  Rect card = {right - size.x - NOTICE_PADDING, ui->bounds.y + 2, size.x + NOTICE_PADDING,
               fmaxf(size.y + 4, NOTICE_HEIGHT)};
  Depth earlier = ui_card(ui, DEPTH_POPUP, card, shades->wash, shades->strong);
  Touch touch = ui_touch(ui, "notice", card, TOUCH_HAND);
  if (touch.clicked) notice->until = ui->now;
  draw_wrapped(ui, rect_inset(card, 16, (card.height - size.y) / 2), widest, notice->text,
               ui_body(ui));
  ui_icon(ui, ICON_CLOSE, rect_center(layout_right(&card, 40)),
          touch.hovered ? ui->theme->text : ui->theme->text_muted);
  ui_set_depth(ui, earlier);
}

void ui_progress_bar(Ui *ui, Rect area, double fraction) {
  const Shades *accent = ui_role(ui, COLOR_ACCENT);
  scene_rect(ui->scene, area, area.height / 2, accent->tint, NO_STROKE);
  Rect done = {area.x, area.y, area.width * (float)fraction, area.height};
  if (fraction <= 0 || fraction >= 1) {
    done.width = area.width / 4;
    done.x += (area.width - done.width) * (float)(0.5 - 0.5 * cos(ui->now * 3));
  }
  scene_rect(ui->scene, done, area.height / 2, accent->strong, NO_STROKE);
  ui_wake_in(ui, 0.05);
}
