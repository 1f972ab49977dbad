// Horizontal bars. Every bar carries its value, so the axis is only for the eye.
#include "base/integers.h"
#include "figure/paragraph.h"
#include "figure/plot/plot_parts.h"

// In text sizes.
static const float WIDTH_FOR_ALL_FACTS = 50;  // In text sizes.
static const float PANEL_GAP = 1.4F, MOST_PITCH = 3.6F, LEAST_PITCH = 1.5F, FOOT_HEIGHT = 3.5F;
static const float MOST_LABELS_SHARE = 0.32F;

typedef struct {
  PlotPen pen;
  const BarPlot *plot;
  int panel_count;
  Rect labels, first_panel;
  float pitch;  // From one row to the next.
  float value_size;
  bool values_above;  // Where a panel is too narrow for a value after its bar.
  float longest;      // A bar of the whole scale.
} Bars;

static const char *text_of(const Bars *bars, const PlotBarRow *row, int panel) {
  if (row->texts && row->texts[panel]) return row->texts[panel];
  if (isnan(row->values[panel])) return "";
  return plot_value_text(bars->pen.scene->arena, &bars->plot->axis, row->values[panel]);
}

static float heading_height(const BarPlot *plot, float em) {
  float lines = plot->ceiling.label || plot->fact_count ? 1.2F : 0;
  if (plot->panels) lines += plot->panels[0].note ? 2.3F : 1.3F;
  return 1.3F * lines * em;
}

// With the gap before it.
static float fact_width(PlotPen pen, const BarPlot *plot, int fact) {
  float widest = pen.scene->measure(plot->fact_titles[fact], FONT_MEDIUM, pen.em);
  for (int i = 0; i < plot->row_count; i++)
    widest = fmaxf(widest, pen.scene->measure(plot->rows[i].facts[fact], FONT_MEDIUM, pen.em));
  return widest + PANEL_GAP * pen.em;
}

static void fit_values(Bars *bars) {
  const BarPlot *plot = bars->plot;
  float em = bars->pen.em, widest = 0, width = bars->first_panel.width;
  for (const PlotBarRow *row = plot->rows; row < plot->rows + plot->row_count; row++)
    for (int panel = 0; panel < bars->panel_count; panel++)
      if (!isnan(row->values[panel]))
        widest = fmaxf(widest, bars->pen.scene->measure(text_of(bars, row, panel), FONT_BOLD, em));
  bars->values_above = widest > 0.45F * width && bars->pitch >= 2.2F * em;
  float room = bars->values_above ? width : fminf(widest, 0.62F * width);
  bars->value_size = em * fminf(1, room / fmaxf(widest, 1));
  bars->longest = width - (bars->values_above ? 0.8F * em : room + 0.5F * em);
}

static PlotScale scale_of(const Bars *bars, int column, float left) {
  const BarPlot *plot = bars->plot;
  PlotRange range = {0};
  for (const PlotBarRow *row = plot->rows; row < plot->rows + plot->row_count; row++)
    for (int panel = 0; panel < bars->panel_count; panel++)
      if (row->values[panel] != 0 && (panel == column || !plot->own_scales))
        plot_range_add(&range, row->values[panel]);
  if (plot->ceiling.label) plot_range_add(&range, plot->ceiling.value);
  // A logarithmic bar starts below the smallest value, so that it has a length.
  if (plot->axis.logarithmic && range.any)
    plot_range_add(&range, pow(10, ceil(log10(range.low)) - 1));
  float tick_room = (plot->axis.unit == PLOT_NUMBER ? 4.2F : 5.5F) * bars->pen.em;
  PlotScale scale = plot_scale(bars->pen.scene->arena, &plot->axis, range,
                               (int)(bars->longest / tick_room) + 1, true);
  if (!range.any) scale.ticks.count = 0;
  scale.from = left;
  scale.to = left + bars->longest;
  return scale;
}

static Bars arrange(PlotPen pen, Rect area, const BarPlot *plot) {
  Bars bars = {.plot = plot, .panel_count = int_max(plot->panel_count, 1)};
  float rows = (float)int_max(plot->row_count, 1), widest = 0;
  pen.em =
      fminf(pen.em, area.height / (LEAST_PITCH * rows + FOOT_HEIGHT + heading_height(plot, 1)));
  float em = pen.em, heading = heading_height(plot, em), frame = heading + FOOT_HEIGHT * em;
  for (int i = 0; i < plot->row_count; i++)
    widest = fmaxf(widest, pen.scene->measure(plot->rows[i].label, FONT_BOLD, em));
  float most_labels = (bars.panel_count > 2 ? 0.7F : 1) * MOST_LABELS_SHARE * area.width;
  bars.pen = pen;
  bars.pitch = fminf(fmaxf(MOST_PITCH * em, 0.2F * area.height), (area.height - frame) / rows);
  float top = area.y + heading + (area.height - frame - bars.pitch * rows) / 2;
  bars.labels = (Rect){area.x, top, fminf(widest + 1.4F * em, most_labels), bars.pitch * rows};
  for (int i = 0; i < plot->fact_count; i++) area.width -= fact_width(pen, plot, i);
  float each = (area.width - bars.labels.width) / (float)bars.panel_count - PANEL_GAP * em;
  bars.first_panel =
      (Rect){rect_right(bars.labels) + PANEL_GAP * em, top, fmaxf(each, em), bars.labels.height};
  fit_values(&bars);
  return bars;
}

static void draw_fitted(PlotPen pen, Point middle, const char *text, TextStyle style, float room) {
  if (!text) return;
  style.size *=
      fmaxf(0.75F, fminf(1, room / (pen.scene->measure(text, style.font, style.size) + 1)));
  scene_text(
      pen.scene, (Point){middle.x, text_baseline(middle.y, style.size)},
      paragraph_shorten(pen.scene->arena, pen.scene->measure, text, style.font, style.size, room),
      style);
}

static void draw_ticks(const Bars *bars, Rect panel, const PlotScale *scale) {
  PlotPen pen = bars->pen;
  float bottom = rect_bottom(panel), taken = -INFINITY, hair = pen.em / 13;
  for (int i = 0; i < scale->ticks.count; i++) {
    PlotTick tick = scale->ticks.items[i];
    float x = plot_scale_at(scale, tick.value);
    float reach = pen.scene->measure(tick.text, FONT_MEDIUM, pen.em) / 2;
    if (x - reach < taken || x + reach > rect_right(panel)) continue;
    taken = x + reach + 0.6F * pen.em;
    scene_line(pen.scene, (Point){x, bottom}, (Point){x, bottom + 0.35F * pen.em},
               stroke_solid(pen.theme->border_strong, hair));
    scene_text(pen.scene, (Point){x, text_baseline(bottom + 1.15F * pen.em, pen.em)}, tick.text,
               plot_quiet_text(pen, ALIGN_CENTER));
  }
  Point corner[] = {{panel.x, panel.y}, {panel.x, bottom}, {scale->to, bottom}};
  scene_polyline(pen.scene, corner, COUNT_OF(corner), stroke_solid(pen.theme->border_strong, hair));
}

static void draw_ceiling(const Bars *bars, Rect panel, const PlotScale *scale) {
  PlotPen pen = bars->pen;
  float x = plot_scale_at(scale, bars->plot->ceiling.value);
  scene_line(pen.scene, (Point){x, panel.y - 0.2F * pen.em}, (Point){x, rect_bottom(panel)},
             (Stroke){pen.theme->text_muted, 0.13F * pen.em, LINE_DOTTED});
  float reach = pen.scene->measure(bars->plot->ceiling.label, FONT_MEDIUM, pen.em) / 2;
  draw_fitted(pen, (Point){fminf(x + reach + 1, rect_right(panel)), panel.y - pen.em},
              bars->plot->ceiling.label, plot_quiet_text(pen, ALIGN_RIGHT), panel.width);
}

static void draw_bar(const Bars *bars, Rect panel, const PlotScale *scale, int index, int column) {
  PlotPen pen = bars->pen;
  const PlotBarRow *row = &bars->plot->rows[index];
  const char *text = text_of(bars, row, column);
  float middle = panel.y + ((float)index + 0.5F) * bars->pitch, gap = 0.5F * pen.em;
  if (isnan(row->values[column])) {
    TextStyle absent = text_style(FONT_ITALIC, pen.em, pen.theme->text_muted, ALIGN_LEFT);
    draw_fitted(pen, (Point){panel.x + gap, middle}, text, absent, panel.width - gap);
    return;
  }
  float length = fmaxf(0.12F * pen.em, plot_scale_at(scale, row->values[column]) - panel.x);
  float thickness = bars->values_above ? 0.65F * pen.em : fminf(0.62F * bars->pitch, 2.4F * pen.em);
  Rect bar = {panel.x, middle - thickness / 2, length, thickness};
  Point at = {rect_right(bar) + gap, middle};
  if (bars->values_above) {
    bar.y += 0.6F * pen.em;
    at = (Point){panel.x + 0.3F * pen.em, middle - 0.45F * pen.em};
  }
  scene_rect(pen.scene, bar, fminf(0.2F * pen.em, length / 2),
             theme_series(pen.theme, row->style)->strong, NO_STROKE);
  float size = bars->value_size, width = pen.scene->measure(text, FONT_BOLD, size);
  // The ceiling's dots must not run through a number.
  float ceiling = bars->plot->ceiling.label ? plot_scale_at(scale, bars->plot->ceiling.value) : 0;
  Color ink = pen.theme->text;
  if (!bars->values_above && ceiling > at.x - gap && ceiling < at.x + width + gap / 2) {
    bool fits_inside = length > width + 2 * gap && thickness > 1.1F * size;
    at.x = fits_inside ? rect_right(bar) - gap - width : ceiling + gap;
    if (fits_inside) ink = theme_series(pen.theme, row->style)->on_strong;
  }
  scene_text(pen.scene, (Point){at.x, text_baseline(at.y, size)}, text,
             text_style(FONT_BOLD, size, ink, ALIGN_LEFT));
}

static void draw_panel(const Bars *bars, int column) {
  PlotPen pen = bars->pen;
  const BarPlot *plot = bars->plot;
  float shift = (float)column * (bars->first_panel.width + PANEL_GAP * pen.em);
  Rect panel = bars->first_panel;
  panel.x += shift;
  PlotScale scale = scale_of(bars, column, panel.x);
  if (plot->panels) {
    Point at = {panel.x, panel.y - heading_height(plot, pen.em) + 0.65F * pen.em};
    draw_fitted(pen, at, plot->panels[column].title,
                text_style(FONT_BOLD, pen.em, pen.theme->text, ALIGN_LEFT), panel.width);
    draw_fitted(pen, (Point){at.x, at.y + 1.3F * pen.em}, plot->panels[column].note,
                plot_quiet_text(pen, ALIGN_LEFT), panel.width);
  }
  draw_ticks(bars, panel, &scale);
  for (int i = 0; i < plot->row_count; i++) draw_bar(bars, panel, &scale, i, column);
  if (plot->ceiling.label) draw_ceiling(bars, panel, &scale);
}

static void draw_row_label(const Bars *bars, int index) {
  PlotPen pen = bars->pen;
  const PlotBarRow *row = &bars->plot->rows[index];
  Rect area = {bars->labels.x + 1.3F * pen.em, bars->labels.y + (float)index * bars->pitch,
               bars->labels.width - 1.3F * pen.em, bars->pitch};
  plot_marker(pen.scene, pen.theme, row->style,
              (Point){bars->labels.x + 0.45F * pen.em, rect_center(area).y}, 0.66F * pen.em);
  paragraph_draw_fitted(
      pen.scene, area, row->label,
      text_style(FONT_BOLD, pen.em, theme_series(pen.theme, row->style)->text, ALIGN_LEFT));
}

// Returns where the columns begin.
static float draw_facts(const Bars *bars, float right) {
  PlotPen pen = bars->pen;
  const BarPlot *plot = bars->plot;
  for (int fact = plot->fact_count - 1; fact >= 0; fact--) {
    scene_text(pen.scene, (Point){right, text_baseline(bars->labels.y - pen.em, pen.em)},
               plot->fact_titles[fact], plot_quiet_text(pen, ALIGN_RIGHT));
    for (int i = 0; i < plot->row_count; i++) {
      float middle = bars->labels.y + ((float)i + 0.5F) * bars->pitch;
      scene_text(pen.scene, (Point){right, text_baseline(middle, pen.em)},
                 plot->rows[i].facts[fact],
                 text_style(FONT_MEDIUM, pen.em, pen.theme->text, ALIGN_RIGHT));
    }
    right -= fact_width(pen, plot, fact);
  }
  return right;
}

static void draw(Scene *scene, const Theme *theme, const void *laid_out,
                 const FigureOptions *options) {
  PlotFrame frame = *(const PlotFrame *)laid_out;
  (void)options;
  BarPlot shown = *(const BarPlot *)frame.plot;
  if (frame.area.width < WIDTH_FOR_ALL_FACTS * frame.text_size)
    shown.fact_count -= shown.spare_facts;
  const BarPlot *plot = &shown;
  Bars bars = arrange((PlotPen){scene, theme, frame.text_size}, frame.area, plot);
  for (int i = 0; i < plot->row_count; i++) draw_row_label(&bars, i);
  for (int column = 0; column < bars.panel_count; column++) draw_panel(&bars, column);
  float em = bars.pen.em, width = draw_facts(&bars, rect_right(frame.area)) - bars.first_panel.x;
  draw_fitted(bars.pen,
              (Point){bars.first_panel.x + width / 2, rect_bottom(bars.labels) + 2.8F * em},
              plot->axis.title, text_style(FONT_MEDIUM, em, theme->text, ALIGN_CENTER), width);
}

const FigureKind BAR_PLOT = {.lay_out = plot_frame_new, .draw_still = draw};
