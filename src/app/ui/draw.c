#include "app/ui/draw.h"

#include "figure/paragraph.h"
#include "paint/fonts.h"

enum { KEY_CAP_HEIGHT = 20, KEY_CAP_TEXT = 12 };

const Shades *ui_role(const Ui *ui, ColorRole role) {
  return &ui->theme->roles[role];
}

TextStyle ui_body(const Ui *ui) {
  return text_style(FONT_MEDIUM, TEXT_BODY, ui->theme->text, ALIGN_LEFT);
}

TextStyle ui_muted(const Ui *ui) {
  return text_style(FONT_MEDIUM, TEXT_SMALL, ui->theme->text_muted, ALIGN_LEFT);
}

TextStyle ui_aligned(TextStyle style, Align align) {
  style.align = align;
  return style;
}

float ui_text_width(const char *text, TextStyle style) {
  return ceilf(fonts_measure(text, style.font, style.size));
}

float ui_text(Ui *ui, Rect area, const char *text, TextStyle style) {
  text = paragraph_shorten(ui->arena, fonts_measure, text, style.font, style.size, area.width);
  Point anchor = {area.x + area.width * (float)style.align / ALIGN_RIGHT,
                  text_baseline(rect_center(area).y, style.size)};
  float width = scene_text(ui->scene, anchor, text, style);
  // SDL2_ttf neither orders text nor finds other fonts, and would give code ligatures.
  if (*text && style.font != FONT_MONO && fonts_is_plain(text, style.font))
    ARRAY_LAST(ui->scene->shapes).is_label = true;
  return ceilf(width);
}

Point ui_paragraph_size(Ui *ui, const char *text, TextStyle style, float widest) {
  TextLines lines = paragraph_wrap(ui->arena, fonts_measure, text, style.font, style.size, widest);
  Point size = {0, ceilf((float)lines.count * paragraph_line_height(style.size))};
  for (int i = 0; i < lines.count; i++)
    size.x = fmaxf(size.x, ui_text_width(lines.items[i], style));
  return size;
}

float ui_label_width(const Ui *ui, const char *label) {
  return ui_text_width(label, ui_muted(ui)) + 7;
}

Rect ui_labelled_place(Ui *ui, Flow *flow, const char *label, float width) {
  Rect area = flow_next(flow, ui_label_width(ui, label) + width, GROUP_GAP);
  ui_text(ui, layout_left(&area, ui_label_width(ui, label)), label, ui_muted(ui));
  return area;
}

void ui_fill(Ui *ui, Rect area, Color color) {
  scene_rect(ui->scene, area, 0, color, NO_STROKE);
}

void ui_box(Ui *ui, Rect area, Color fill, Color outline) {
  if (outline.visible)
    scene_rect(ui->scene, rect_inset(area, 0.5F, 0.5F), CORNER_RADIUS, fill,
               stroke_solid(outline, 1));
  else if (fill.visible)
    scene_rect(ui->scene, area, CORNER_RADIUS, fill, NO_STROKE);
}

void ui_focus_ring(Ui *ui, Touch touch, float radius) {
  if (touch.ringed)
    scene_rect(ui->scene, rect_inset(touch.bounds, -2, -2), radius + 2, NO_COLOR,
               stroke_solid(ui_role(ui, COLOR_ACCENT)->strong, 2));
}

Depth ui_card(Ui *ui, Depth depth, Rect area, Color fill, Color outline) {
  Depth earlier = ui_set_depth(ui, depth);
  ui_layer(ui)->shadow = area;
  ui_box(ui, area, fill, outline);
  return earlier;
}

float ui_key_cap_width(const char *label) {
  return fmaxf(KEY_CAP_HEIGHT, ceilf(fonts_measure(label, FONT_MEDIUM, KEY_CAP_TEXT)) + 10);
}

float ui_key_cap(Ui *ui, Rect area, const char *label) {
  float width = ui_key_cap_width(label);
  Rect cap = layout_center(layout_right(&area, width), width, KEY_CAP_HEIGHT);
  scene_rect(ui->scene, rect_inset(cap, 0.5F, 0.5F), 4, ui->theme->panel,
             stroke_solid(ui->theme->border_strong, 1));
  ui_text(ui, cap, label, text_style(FONT_MEDIUM, KEY_CAP_TEXT, ui->theme->text, ALIGN_CENTER));
  return width;
}
