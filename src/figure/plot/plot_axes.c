// Cutting a plot's area up, and drawing its ticks and titles.
#include "figure/paragraph.h"
#include "figure/plot/plot_parts.h"

// In text sizes.
static const float HEADING_HEIGHT = 2.3F, FOOT_HEIGHT = 3.7F, TICK_GAP = 0.7F;
static const float X_TICK_ROOM = 4.2F, Y_TICK_ROOM = 3.0F;

// Moves the ends of a scale in, so that the cells around its first and last value fit.
static void make_room_for_cells(PlotScale *scale, PlotRange range) {
  float cell = (scale->to - scale->from) / (float)(log2(range.high / range.low) + 1);
  if (scale->ticks.count && ARRAY_LAST(scale->ticks).value > range.high)
    scale->ticks.count--;  // For a single cell.
  scale->from += cell / 2;
  scale->to = scale->from + cell * (float)log2(scale->high / scale->low);
}

void *plot_frame_new(Arena *arena, const void *plot, MeasureText measure, Rect area,
                     const FigureOptions *options) {
  static const float WINDOW_TEXT = 13;
  PlotFrame frame = {plot, measure, area,
                     options->minimum_text > 0 ? options->minimum_text : WINDOW_TEXT};
  return arena_copy(arena, &frame, sizeof frame);
}

PlotLayout plot_layout(Arena *arena, MeasureText measure, PlotFrame frame, const PlotAxis axes[2],
                       const PlotRange ranges[2], float labels_width, bool is_grid) {
  float em = frame.text_size;
  Rect area = frame.area;
  PlotLayout layout = {.heading = {area.x, area.y, area.width, 1.4F * em}};
  float top = area.y + HEADING_HEIGHT * em;
  float height = fmaxf(em, area.height - (HEADING_HEIGHT + FOOT_HEIGHT) * em);
  layout.y =
      plot_scale(arena, &axes[1], ranges[1], (int)(height / (Y_TICK_ROOM * em)) + 1, is_grid);
  float left = fmaxf(PLOT_LEAST_TICK_WIDTH * em, plot_scale_widest_tick(&layout.y, measure, em)) +
               TICK_GAP * em;
  float width = fmaxf(em, area.width - left - labels_width - 1.6F * em);
  layout.x = plot_scale(arena, &axes[0], ranges[0], (int)(width / (X_TICK_ROOM * em)) + 1, true);
  layout.data = (Rect){area.x + left, top, width, height};
  layout.labels = (Rect){rect_right(area) - labels_width, top - 0.6F * em, labels_width,
                         height + FOOT_HEIGHT * em};
  layout.x.from = layout.data.x + (is_grid ? 0 : 0.6F * em);
  layout.x.to = rect_right(layout.data);
  layout.y.from = rect_bottom(layout.data);
  layout.y.to = top;
  if (is_grid) make_room_for_cells(&layout.x, ranges[0]);
  if (is_grid) make_room_for_cells(&layout.y, ranges[1]);
  return layout;
}

TextStyle plot_quiet_text(PlotPen pen, Align align) {
  return text_style(FONT_MEDIUM, pen.em, pen.theme->text_muted, align);
}

// A marked value in a pill, whose right edge is no further than `limit`.
static Rect draw_mark(PlotPen pen, const char *text, Point center, float limit) {
  float width = pen.scene->measure(text, FONT_BOLD, pen.em) + 0.8F * pen.em, height = 1.5F * pen.em;
  Rect pill = {fminf(center.x - width / 2, limit - width), center.y - height / 2, width, height};
  scene_rect(pen.scene, pill, 0.35F * pen.em, pen.theme->primary, NO_STROKE);
  scene_text(pen.scene, (Point){rect_center(pill).x, text_baseline(center.y, pen.em)}, text,
             text_style(FONT_BOLD, pen.em, pen.theme->on_primary, ALIGN_CENTER));
  return pill;
}

static void draw_x_ticks(PlotPen pen, const PlotLayout *layout, const PlotAxis *axis,
                         double marked) {
  float middle = rect_bottom(layout->data) + 1.25F * pen.em;
  Rect pill = {0};
  if (marked != 0)
    pill = draw_mark(pen, plot_value_text(pen.scene->arena, axis, marked),
                     (Point){plot_scale_at(&layout->x, marked), middle}, layout->labels.x);
  for (int i = 0; i < layout->x.ticks.count; i++) {
    PlotTick tick = layout->x.ticks.items[i];
    float x = plot_scale_at(&layout->x, tick.value);
    float reach = pen.scene->measure(tick.text, FONT_MEDIUM, pen.em) / 2 + 0.2F * pen.em;
    if (pill.width > 0 && x + reach > pill.x && x - reach < rect_right(pill)) continue;
    scene_text(pen.scene, (Point){x, text_baseline(middle, pen.em)}, tick.text,
               plot_quiet_text(pen, ALIGN_CENTER));
  }
}

static void draw_y_ticks(PlotPen pen, const PlotLayout *layout, const PlotAxis *axis,
                         double marked) {
  float right = layout->data.x - TICK_GAP * pen.em, marked_y = INFINITY;
  if (marked != 0) {
    marked_y = plot_scale_at(&layout->y, marked);
    draw_mark(pen, plot_value_text(pen.scene->arena, axis, marked), (Point){INFINITY, marked_y},
              right + 0.4F * pen.em);
  }
  for (int i = 0; i < layout->y.ticks.count; i++) {
    float y = plot_scale_at(&layout->y, layout->y.ticks.items[i].value);
    if (fabsf(y - marked_y) < 1.4F * pen.em) continue;
    scene_text(pen.scene, (Point){right, text_baseline(y, pen.em)}, layout->y.ticks.items[i].text,
               plot_quiet_text(pen, ALIGN_RIGHT));
  }
}

static void draw_title(PlotPen pen, const char *title, Point middle, Align align, float room) {
  if (!title) return;
  TextStyle style = text_style(FONT_MEDIUM, pen.em, pen.theme->text, align);
  scene_text(
      pen.scene, (Point){middle.x, text_baseline(middle.y, pen.em)},
      paragraph_shorten(pen.scene->arena, pen.scene->measure, title, style.font, style.size, room),
      style);
}

void plot_draw_axes(PlotPen pen, const PlotLayout *layout, const PlotAxis axes[2],
                    PlotPoint marked) {
  Rect data = layout->data, heading = layout->heading;
  draw_x_ticks(pen, layout, &axes[0], marked.x);
  draw_y_ticks(pen, layout, &axes[1], marked.y);
  draw_title(pen, axes[0].title, (Point){rect_center(data).x, rect_bottom(data) + 2.95F * pen.em},
             ALIGN_CENTER, data.width + 3 * pen.em);
  draw_title(pen, axes[1].title, (Point){heading.x, rect_center(heading).y}, ALIGN_LEFT,
             heading.width);
}
