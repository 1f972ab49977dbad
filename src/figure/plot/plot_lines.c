// Curves with markers, each named at its end. Solid is measured, dashed is a reference, and dotted
// is a limit.
#include "figure/plot/plot_parts.h"

// In text sizes.
static const float LINE_WIDTH = 0.16F, REFERENCE_WIDTH = 0.11F, MARKER_SIZE = 0.56F;
static const float CROSS_OFFSET = 1.0F;

static void add_points(PlotRange ranges[2], PlotPoints points, bool counts_zero) {
  for (int i = 0; i < points.count; i++) {
    plot_range_add(&ranges[0], points.items[i].x);
    if (counts_zero || points.items[i].y > 0) plot_range_add(&ranges[1], points.items[i].y);
  }
}

static PlotLayout layout_of(Arena *arena, MeasureText measure, PlotFrame frame,
                            const LinePlot *plot) {
  PlotRange ranges[2] = {0};
  for (int i = 0; i < plot->series_count; i++) {
    add_points(ranges, plot->series[i].points, true);
    add_points(ranges, plot->series[i].lows, false);
    add_points(ranges, plot->series[i].highs, false);
    add_points(ranges, plot->series[i].reference, !plot->y.logarithmic);
  }
  // With room above it for its label.
  if (plot->ceiling.label) plot_range_add(&ranges[1], 1.08 * plot->ceiling.value);
  return plot_layout(arena, measure, frame, (PlotAxis[]){plot->x, plot->y}, ranges,
                     plot_labels_width(measure, frame, plot->series, plot->series_count), false);
}

static Point position_of(const PlotLayout *layout, PlotPoint point) {
  return (Point){plot_scale_at(&layout->x, point.x), plot_scale_at(&layout->y, point.y)};
}

static double value_at(PlotPoints points, double x) {
  for (int i = 0; i < points.count; i++)
    if (points.items[i].x == x) return points.items[i].y;
  return NAN;
}

static const PlotPoint *last_point(PlotPoints points) {
  for (int i = points.count - 1; i >= 0; i--)
    if (isfinite(points.items[i].y)) return &points.items[i];
  return NULL;
}

static void draw_upright(PlotPen pen, const PlotLayout *layout, double value, Stroke stroke) {
  float x = plot_scale_at(&layout->x, value);
  scene_line(pen.scene, (Point){x, layout->data.y}, (Point){x, rect_bottom(layout->data)}, stroke);
}

static void draw_level(PlotPen pen, Rect data, float y, Stroke stroke) {
  scene_line(pen.scene, (Point){data.x, y}, (Point){rect_right(data), y}, stroke);
}

// Two slashes, where a logarithmic axis skips down to 0.
static void draw_break(PlotPen pen, const PlotLayout *layout) {
  float y = (layout->y.from + plot_scale_at(&layout->y, layout->y.low)) / 2, em = pen.em;
  for (int i = 0; i < 2; i++, y += 0.3F * em)
    scene_line(pen.scene, (Point){layout->data.x - 1.4F * em, y},
               (Point){layout->data.x - 0.6F * em, y - 0.3F * em},
               stroke_solid(pen.theme->text_muted, 0.08F * em));
}

static void draw_grid(PlotPen pen, const PlotLayout *layout) {
  float hair = pen.em / 13;
  Color faint = color_mix(pen.theme->border, pen.theme->background, 0.45F);
  for (int i = 0; i < layout->x.ticks.count; i++)
    draw_upright(pen, layout, layout->x.ticks.items[i].value, stroke_solid(faint, hair));
  for (int i = 0; i < layout->y.ticks.count; i++)
    draw_level(pen, layout->data, plot_scale_at(&layout->y, layout->y.ticks.items[i].value),
               stroke_solid(pen.theme->border, hair));
  draw_level(pen, layout->data, layout->y.from, stroke_solid(pen.theme->border_strong, hair));
  if (layout->y.zero_share > 0) draw_break(pen, layout);
}

static void draw_ceiling(PlotPen pen, const PlotLayout *layout, PlotCeiling ceiling) {
  float y = plot_scale_at(&layout->y, ceiling.value);
  draw_level(pen, layout->data, y, (Stroke){pen.theme->text_muted, 0.13F * pen.em, LINE_DOTTED});
  scene_text(pen.scene, (Point){layout->x.from, y - 0.45F * pen.em}, ceiling.label,
             plot_quiet_text(pen, ALIGN_LEFT));
}

static void draw_zone(PlotPen pen, const PlotLayout *layout, PlotZone zone) {
  Rect area = layout->data;
  area.width = plot_scale_at(&layout->x, fmin(zone.last_x, layout->x.high)) - area.x;
  scene_rect(pen.scene, area, 0, pen.theme->panel, NO_STROKE);
  draw_upright(pen, layout, fmin(zone.last_x, layout->x.high),
               (Stroke){pen.theme->border_strong, pen.em / 13, LINE_DASHED});
}

// In the zone's top left corner, which rising curves leave free, on a patch that hides the grid.
static void draw_zone_label(PlotPen pen, const PlotLayout *layout, PlotZone zone) {
  Rect patch = {layout->x.from + 0.2F * pen.em, layout->data.y + 0.3F * pen.em,
                pen.scene->measure(zone.label, FONT_MEDIUM, pen.em) + 0.6F * pen.em, 1.5F * pen.em};
  if (rect_right(patch) > plot_scale_at(&layout->x, zone.last_x)) return;
  scene_rect(pen.scene, patch, 0, pen.theme->panel, NO_STROKE);
  Point middle = rect_center(patch);
  scene_text(pen.scene, (Point){middle.x, text_baseline(middle.y, pen.em)}, zone.label,
             plot_quiet_text(pen, ALIGN_CENTER));
}

static void draw_band(PlotPen pen, const PlotLayout *layout, const PlotSeries *series) {
  int count = series->lows.count;
  if (count < 2) return;
  Point *outline = ARENA_ARRAY(pen.scene->arena, Point, 2 * count);
  for (int i = 0; i < count; i++) {
    outline[i] = position_of(layout, series->highs.items[i]);
    outline[2 * count - 1 - i] = position_of(layout, series->lows.items[i]);
  }
  const Shades *shades = theme_series(pen.theme, series->style);
  scene_polygon(pen.scene, outline, 2 * count, color_mix(shades->tint, shades->line, 0.3F),
                NO_STROKE);
}

// The series that pass within some distance of one point, and the place of one among them.
typedef struct {
  int count, rank;
} Sharing;

static Sharing sharing_of(const PlotLayout *layout, const LinePlot *plot, int series, int index,
                          float within) {
  PlotPoint point = plot->series[series].points.items[index];
  Sharing sharing = {0, 0};
  for (int other = 0; other < plot->series_count; other++) {
    double value = value_at(plot->series[other].points, point.x);
    float apart = plot_scale_at(&layout->y, value) - plot_scale_at(&layout->y, point.y);
    if (plot->series[other].is_limit || isnan(value) || fabsf(apart) > within) continue;
    sharing.count++;
    sharing.rank += other < series;
  }
  return sharing;
}

// Curves that coincide run side by side.
static const float *shifts_of(PlotPen pen, const PlotLayout *layout, const LinePlot *plot,
                              int series) {
  const PlotSeries *own = &plot->series[series];
  float *shifts = ARENA_ARRAY(pen.scene->arena, float, own->points.count);
  for (int i = 0; i < own->points.count && !own->is_limit; i++) {
    if (isnan(own->points.items[i].y)) continue;
    Sharing sharing = sharing_of(layout, plot, series, i, 0);
    shifts[i] = ((float)sharing.rank - (float)(sharing.count - 1) / 2) * 1.5F * LINE_WIDTH * pen.em;
  }
  return shifts;
}

// `shifts` may be NULL.
static void draw_curve(PlotPen pen, const PlotLayout *layout, PlotPoints points,
                       const float *shifts, Stroke stroke) {
  Point *run = ARENA_ARRAY(pen.scene->arena, Point, points.count);
  bool skips_zero = layout->y.logarithmic && layout->y.zero_share == 0;
  for (int i = 0, length = 0; i <= points.count; i++) {
    if (i < points.count && isfinite(points.items[i].y) &&
        !(skips_zero && points.items[i].y <= 0)) {
      run[length] = position_of(layout, points.items[i]);
      run[length++].y += shifts ? shifts[i] : 0;
      continue;
    }
    if (length > 1) scene_polyline(pen.scene, run, length, stroke);
    length = 0;
  }
}

// Series that coincide take turns to show their markers, so that none is hidden.
static bool has_turn(PlotPen pen, const PlotLayout *layout, const LinePlot *plot, int series,
                     int index) {
  Sharing sharing = sharing_of(layout, plot, series, index, 0.2F * pen.em);
  return sharing.count < 2 || index % sharing.count == sharing.rank;
}

static void draw_cross(PlotPen pen, Point center, Color color) {
  float reach = 0.27F * pen.em;
  for (int way = -1; way <= 1; way += 2)
    scene_line(pen.scene, (Point){center.x - reach, center.y - (float)way * reach},
               (Point){center.x + reach, center.y + (float)way * reach},
               stroke_solid(color, LINE_WIDTH * pen.em));
}

static void draw_markers(PlotPen pen, const PlotLayout *layout, const LinePlot *plot, int index) {
  const PlotSeries *series = &plot->series[index];
  float size = fminf(MARKER_SIZE * pen.em, layout->data.width / 50);
  for (int i = 0; i < series->points.count && !series->is_limit; i++)
    if (isfinite(series->points.items[i].y) && has_turn(pen, layout, plot, index, i))
      plot_marker(pen.scene, pen.theme, series->style, position_of(layout, series->points.items[i]),
                  size);
  const PlotPoint *last = last_point(series->points);
  if (!series->stopped || !last) return;
  Point end = position_of(layout, *last);
  draw_cross(pen, (Point){end.x + CROSS_OFFSET * pen.em, end.y},
             theme_series(pen.theme, series->style)->strong);
}

// Where a series ends: with its reference, if that goes further.
static const PlotPoint *end_of(const PlotSeries *series) {
  const PlotPoint *last = last_point(series->points), *reference = last_point(series->reference);
  return last && reference && reference->x > last->x ? reference : last;
}

// A faint leader ties a label to a curve that ends elsewhere.
static void draw_labels(PlotPen pen, const PlotLayout *layout, const LinePlot *plot) {
  PlotLabel *labels = ARENA_ARRAY(pen.scene->arena, PlotLabel, plot->series_count);
  for (int i = 0; i < plot->series_count; i++) {
    const PlotPoint *last = end_of(&plot->series[i]);
    labels[i].series = &plot->series[i];
    labels[i].wanted_y = last ? position_of(layout, *last).y : layout->y.from;
  }
  plot_draw_labels(pen, layout->labels, labels, plot->series_count);
  for (const PlotLabel *label = labels; label < labels + plot->series_count; label++) {
    const PlotPoint *last = end_of(label->series);
    if (!last) continue;
    const Shades *shades = theme_series(pen.theme, label->series->style);
    Point edge = {layout->x.to + 0.5F * pen.em, label->wanted_y};
    float after_cross = position_of(layout, *last).x + 1.7F * CROSS_OFFSET * pen.em;
    if (label->series->stopped && after_cross < edge.x)
      scene_line(pen.scene, (Point){after_cross, edge.y}, edge,
                 (Stroke){shades->line, pen.em / 13, LINE_DOTTED});
    else if (last->x < layout->x.high || fabsf(label->y - label->wanted_y) < 0.3F * pen.em)
      continue;
    scene_line(pen.scene, edge, (Point){layout->labels.x - 0.15F * pen.em, label->y},
               stroke_solid(shades->line, pen.em / 13));
  }
}

typedef enum { KEY_STOPPED, KEY_REFERENCE, KEY_POINTS, KEY_COUNT } KeyEntry;

// From the right of the heading, for as long as there is room beside the axis's title.
static void draw_key(PlotPen pen, const PlotLayout *layout, const LinePlot *plot) {
  const char *texts[KEY_COUNT] = {0};
  for (int i = 0; i < plot->series_count; i++) {
    if (plot->series[i].stopped) texts[KEY_STOPPED] = plot->stopped_key;
    if (plot->series[i].reference.count) texts[KEY_REFERENCE] = plot->reference_key;
  }
  if (texts[KEY_REFERENCE]) texts[KEY_POINTS] = plot->points_key;
  Scene *scene = pen.scene;
  float em = pen.em, y = rect_center(layout->heading).y, right = rect_right(layout->heading);
  float left =
      layout->heading.x + (plot->y.title ? scene->measure(plot->y.title, FONT_MEDIUM, em) : 0);
  Color color = pen.theme->text_muted;
  if (plot->remark)
    right -= 1.3F * em + scene_text(scene, (Point){right, text_baseline(y, em)}, plot->remark,
                                    plot_quiet_text(pen, ALIGN_RIGHT));
  for (KeyEntry entry = 0; entry < KEY_COUNT; entry++) {
    if (!texts[entry] || right - scene->measure(texts[entry], FONT_MEDIUM, em) - 3 * em < left)
      continue;
    right -= 0.5F * em + scene_text(scene, (Point){right, text_baseline(y, em)}, texts[entry],
                                    plot_quiet_text(pen, ALIGN_RIGHT));
    float width = entry == KEY_STOPPED ? 0.6F * em : 1.8F * em;
    Stroke stroke = entry == KEY_POINTS ? stroke_solid(color, LINE_WIDTH * em)
                                        : (Stroke){color, REFERENCE_WIDTH * em, LINE_DASHED};
    if (entry == KEY_STOPPED)
      draw_cross(pen, (Point){right - width / 2, y}, color);
    else
      scene_line(scene, (Point){right - width, y}, (Point){right, y}, stroke);
    right -= width + 1.3F * em;
  }
}

static bool nearest_x(const PlotLayout *layout, const LinePlot *plot, float em, Point point,
                      double *x) {
  if (!rect_contains(rect_inset(layout->data, -em, -em), point)) return false;
  float nearest = INFINITY;
  for (const PlotSeries *series = plot->series; series < plot->series + plot->series_count;
       series++)
    for (int i = 0; i < series->points.count; i++) {
      float apart = fabsf(plot_scale_at(&layout->x, series->points.items[i].x) - point.x);
      if (apart < nearest) *x = series->points.items[i].x;
      nearest = fminf(nearest, apart);
    }
  return isfinite(nearest);
}

static Spot spot_at(const void *laid_out, const FigureOptions *options, Point point) {
  (void)options;
  const PlotFrame *frame = laid_out;
  Arena *arena = arena_new();
  PlotLayout layout = layout_of(arena, frame->measure, *frame, frame->plot);
  Spot spot = {.pointer = point};
  spot.found = nearest_x(&layout, frame->plot, frame->text_size, point, &spot.x);
  arena_free(arena);
  return spot;
}

static void draw_readout(PlotPen pen, const PlotLayout *layout, Rect area, const LinePlot *plot,
                         Spot spot) {
  double x = spot.x;
  Arena *arena = pen.scene->arena;
  PlotReading *readings = ARENA_ARRAY(arena, PlotReading, 2 * plot->series_count);
  int count = 0;
  for (int i = 0; i < plot->series_count; i++) {
    const PlotSeries *series = &plot->series[i];
    double value = value_at(series->points, x), reference = value_at(series->reference, x);
    if (isnan(value)) continue;
    plot_marker(pen.scene, pen.theme, series->style, position_of(layout, (PlotPoint){x, value}),
                1.5F * MARKER_SIZE * pen.em);
    readings[count++] =
        (PlotReading){series->style, series->label, plot_value_text(arena, &plot->y, value), true};
    if (isfinite(reference) && plot->reference_key)
      readings[count++] = (PlotReading){-1, plot->reference_key,
                                        plot_value_text(arena, &plot->y, reference), false};
  }
  plot_draw_readout(pen, area, (Rect){plot_scale_at(&layout->x, x), spot.pointer.y, 0, 0},
                    plot_equation_text(arena, &plot->x, x), readings, count);
}

static void draw(Scene *scene, const Theme *theme, const void *laid_out,
                 const FigureOptions *options) {
  PlotFrame frame = *(const PlotFrame *)laid_out;
  const LinePlot *plot = frame.plot;
  PlotPen pen = {scene, theme, frame.text_size};
  PlotLayout layout = layout_of(scene->arena, scene->measure, frame, plot);
  Spot hovered = options->hovered;
  if (plot->zone.label) draw_zone(pen, &layout, plot->zone);
  draw_grid(pen, &layout);
  if (plot->zone.label) draw_zone_label(pen, &layout, plot->zone);
  for (int i = 0; i < plot->series_count; i++) draw_band(pen, &layout, &plot->series[i]);
  if (hovered.found)
    draw_upright(pen, &layout, hovered.x, stroke_solid(theme->border_strong, pen.em / 13));
  if (plot->marked_x != 0)
    draw_upright(pen, &layout, plot->marked_x, stroke_solid(theme->text_muted, pen.em / 13));
  plot_draw_axes(pen, &layout, (PlotAxis[]){plot->x, plot->y}, (PlotPoint){plot->marked_x, 0});
  if (plot->ceiling.label) draw_ceiling(pen, &layout, plot->ceiling);
  for (int i = 0; i < plot->series_count; i++) {
    const PlotSeries *series = &plot->series[i];
    Color color = theme_series(theme, series->style)->strong;
    draw_curve(pen, &layout, series->reference, NULL,
               (Stroke){color, REFERENCE_WIDTH * pen.em, LINE_DASHED});
    draw_curve(pen, &layout, series->points, shifts_of(pen, &layout, plot, i),
               (Stroke){color, LINE_WIDTH * pen.em, series->is_limit ? LINE_DOTTED : LINE_SOLID});
  }
  for (int i = 0; i < plot->series_count; i++) draw_markers(pen, &layout, plot, i);
  draw_labels(pen, &layout, plot);
  draw_key(pen, &layout, plot);
  if (hovered.found) draw_readout(pen, &layout, frame.area, plot, hovered);
}

const FigureKind LINE_PLOT = {.lay_out = plot_frame_new, .draw_still = draw, .spot_at = spot_at};
