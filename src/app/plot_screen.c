#include "app/plot_screen.h"

#include "app/ui/buttons.h"
#include "base/integers.h"
#include "base/text.h"
#include "figure/paragraph.h"
#include "figure/plot/cost_words.h"
#include "paint/fonts.h"

enum { PANEL_WIDTH = 310, PANEL_MARGIN = 16, SLIDER_LABEL_HEIGHT = 22, SLIDER_HEIGHT = 26 };
enum { HEADING_HEIGHT = 46, CAPTION_HEIGHT = 64, SOURCE_HEIGHT = 20 };

Rect plot_screen_panel(Ui *ui, Rect *area) {
  Rect panel = layout_left(area, PANEL_WIDTH);
  *area = rect_inset(*area, PAGE_MARGIN + 4, 12);
  ui_fill(ui, panel, ui->theme->panel);
  ui_fill(ui, (Rect){rect_right(panel) - 1, panel.y, 1, panel.height}, ui->theme->border);
  return rect_inset(panel, PANEL_MARGIN, 12);
}

void plot_screen_rule(Ui *ui, Rect *panel) {
  Rect strip = layout_top(panel, 25);
  ui_fill(ui, layout_center(strip, strip.width, 1), ui->theme->border);
}

int plot_screen_slider(Ui *ui, Rect *panel, PowerSlider slider, int64_t current) {
  Rect labels = layout_top(panel, SLIDER_LABEL_HEIGHT);
  ui_text(ui, labels, slider.label, ui_muted(ui));
  ui_text(ui, labels, slider.value, text_style(FONT_BOLD, TEXT_BODY, ui->theme->text, ALIGN_RIGHT));
  int stop = int_min(int_log2_up((int)current), slider.last) - slider.first;
  bool moved = ui_slider(ui, rect_inset(layout_top(panel, SLIDER_HEIGHT), -6, 0), slider.name,
                         slider.last - slider.first, &stop, slider.less, slider.more);
  layout_top(panel, 4);
  return moved ? 1 << (stop + slider.first) : 0;
}

const char *plot_screen_power_text(Arena *arena, int64_t count) {
  const char *power = cost_words_count(arena, count), *whole = text_grouped(arena, count);
  return text_equal(power, whole) ? whole : arena_printf(arena, "%s = %s", power, whole);
}

PlotScreenLayout plot_screen_layout(const Flow *flow, bool has_source) {
  Rect area = flow->area;
  layout_top(&area, flow_height(flow) + 4);
  PlotScreenLayout layout = {
      .scale = fmaxf(1, fminf(1.3F, fminf(area.width / 1050, area.height / 660)))};
  layout.heading = layout_top(&area, layout.scale * HEADING_HEIGHT);
  layout.source = layout_bottom(&area, has_source ? SOURCE_HEIGHT : 0);
  layout.caption = layout_bottom(&area, layout.scale * CAPTION_HEIGHT);
  layout_top(&layout.caption, 10);
  layout.plot = area;
  return layout;
}

void plot_screen_draw_words(Ui *ui, const PlotScreenLayout *layout, const PlotPage *page) {
  if (page->source)
    ui_text(ui, layout->source, page->source, ui_aligned(ui_muted(ui), ALIGN_CENTER));
  Scene *scene = ui_figure(ui);
  slide_draw_heading(scene, ui->theme, layout->heading, page->title, page->subtitle,
                     layout->scale * 22);
  paragraph_draw_caption(scene, ui->theme, layout->caption, page->caption, layout->scale * 16);
}

Spot plot_screen_figure(Ui *ui, const char *name, Rect area, float text_size, FigureSource source) {
  Touch touch = ui_touch(ui, name, area, 0);
  FigureOptions options = {.minimum_text = text_size};
  const Figure *figure = figure_new(ui->arena, source, fonts_measure, area, &options);
  Spot spot = touch.hovered || touch.held ? figure_spot_at(figure, &options, ui->mouse) : (Spot){0};
  if (spot.found) ui->pointer = POINTER_HAND;
  if (touch.hovered) options.hovered = spot;
  if (ui->painting) figure_draw(ui_figure(ui), ui->theme, figure, &options);
  return touch.held || touch.pressed ? spot : (Spot){0};
}
