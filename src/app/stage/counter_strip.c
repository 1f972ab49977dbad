#include "app/stage/counter_strip.h"

#include "app/ui/overlays.h"
#include "base/text.h"

enum { COLUMNS = 2, COLUMN_GAP = 20, TEXT_HEIGHT = 22, BAR_HEIGHT = 3, ROW_GAP = 5, WORD_GAP = 5 };

static void draw_bar(Ui *ui, Rect bar, const Meter *meter, const Shades *shades) {
  const int64_t lengths[] = {meter->total, meter->value};
  const Color colors[] = {color_mix(shades->tint, shades->line, 0.15F), shades->strong};
  scene_rect(ui->scene, bar, BAR_HEIGHT / 2.0F, ui->theme->panel, NO_STROKE);
  float width = bar.width;
  for (int i = 0; i < COUNT_OF(lengths) && lengths[i] > 0; i++) {
    bar.width = fmaxf(BAR_HEIGHT, width * (float)lengths[i] / (float)meter->scale);
    scene_rect(ui->scene, bar, BAR_HEIGHT / 2.0F, colors[i], NO_STROKE);
  }
}

// Takes `text` from the right of `*row`, if that leaves `kept`.
static void add_right(Ui *ui, Rect *row, const char *text, TextStyle style, float kept) {
  float width = ui_text_width(text, style);
  if (row->width - width < kept) return;
  ui_text(ui, layout_right(row, width), text, style);
  layout_right(row, WORD_GAP);
}

// Where room is short the formula goes first, and then the total. The tip has both.
static void draw_words(Ui *ui, Rect row, const Meter *meter) {
  TextStyle quiet = text_style(FONT_MEDIUM, TEXT_SMALL - 1, ui->theme->text_muted, ALIGN_LEFT);
  TextStyle strong = text_style(FONT_BOLD, TEXT_BODY + 1, ui->theme->text, ALIGN_LEFT);
  const char *value = meter->reading ? meter->reading : text_grouped(ui->arena, meter->value);
  float label = ui_text_width(meter->label, quiet) + WORD_GAP;
  if (!meter->reading)
    add_right(ui, &row, arena_printf(ui->arena, "of %s", text_grouped(ui->arena, meter->total)),
              quiet, label + ui_text_width(value, strong) + WORD_GAP);
  add_right(ui, &row, value, strong, 0);
  ui_text(ui, layout_left(&row, label + 2), meter->label, quiet);
  quiet.font = FONT_ITALIC;
  if (ui_text_width(meter->note, quiet) <= row.width) ui_text(ui, row, meter->note, quiet);
}

void counter_strip_build(Ui *ui, Rect *area, const Meters *meters) {
  Rect row = {0};
  float width = floorf((area->width - 2 * PAGE_MARGIN - COLUMN_GAP) / COLUMNS);
  for (int i = 0; i < meters->count; i++) {
    const Meter *meter = &meters->items[i];
    if (i % COLUMNS == 0) {
      layout_top(area, ROW_GAP);
      row = rect_inset(layout_top(area, TEXT_HEIGHT + BAR_HEIGHT), PAGE_MARGIN, 0);
    }
    Rect place = layout_left(&row, width);
    layout_left(&row, COLUMN_GAP);
    Touch touch =
        ui_touch(ui, arena_printf(ui->arena, "counter:%s", meter->label), place, TOUCH_TAB);
    ui_tip(ui, touch, meter->explanation, NULL);
    ui_focus_ring(ui, touch, CORNER_RADIUS);
    draw_words(ui, layout_top(&place, TEXT_HEIGHT), meter);
    draw_bar(ui, place, meter, theme_phase(ui->theme, meters->phase));
  }
}
