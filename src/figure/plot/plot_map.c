// A map of winners. A cell has its winner's tint and marker; a tie splits it among the winners,
// with an equals sign if their markers do not fit. A region that is large enough is named where it
// lies.
#include "base/integers.h"
#include "figure/plot/plot_parts.h"

static const char TIE_LABEL[] = "a split cell is a tie";

typedef struct {
  int column, row, columns, rows;
} Patch;

typedef struct {
  const MapPlot *plot;
  PlotLayout layout;
  int columns, rows;
} Map;

static int cell_count(const PlotAxis *axis) {
  return (int)lround(log2(axis->high / axis->low)) + 1;
}

static Map arrange(Arena *arena, MeasureText measure, PlotFrame frame, const MapPlot *plot) {
  PlotAxis axes[2] = {plot->x, plot->y};
  PlotRange ranges[2];
  for (int i = 0; i < 2; i++) {
    axes[i].logarithmic = true;
    ranges[i] = (PlotRange){.low = axes[i].low, .high = axes[i].high, .any = true};
  }
  float labels = plot_labels_width(measure, frame, plot->series, plot->series_count);
  // A mark between two rows can be wider than any tick.
  float em = frame.text_size;
  float mark = measure(plot_value_text(arena, &plot->y, plot->marked.y), FONT_BOLD, em);
  float indent = fmaxf(0, mark - (PLOT_LEAST_TICK_WIDTH - 0.4F) * em);
  frame.area.x += indent;
  frame.area.width -= indent;
  return (Map){plot, plot_layout(arena, measure, frame, axes, ranges, labels, true),
               cell_count(&plot->x), cell_count(&plot->y)};
}

static unsigned winners_at(const Map *map, int column, int row) {
  return map->plot->winners[column * map->rows + row];
}

static Rect rect_of(const Map *map, Patch patch) {
  Rect data = map->layout.data;
  float width = data.width / (float)map->columns, height = data.height / (float)map->rows;
  return (Rect){data.x + (float)patch.column * width,
                rect_bottom(data) - (float)(patch.row + patch.rows) * height,
                (float)patch.columns * width, (float)patch.rows * height};
}

static bool cell_under(const Map *map, Point point, Patch *patch, PlotPoint *cell) {
  Rect data = map->layout.data;
  if (!rect_contains(data, point)) return false;
  int column = (int)((point.x - data.x) / data.width * (float)map->columns);
  int row = (int)((rect_bottom(data) - point.y) / data.height * (float)map->rows);
  *patch = (Patch){int_min(column, map->columns - 1), int_min(row, map->rows - 1), 1, 1};
  *cell = (PlotPoint){ldexp(map->plot->x.low, patch->column), ldexp(map->plot->y.low, patch->row)};
  return true;
}

static Spot spot_at(const void *laid_out, const FigureOptions *options, Point point) {
  (void)options;
  const PlotFrame *frame = laid_out;
  Arena *arena = arena_new();
  Map map = arrange(arena, frame->measure, *frame, frame->plot);
  PlotPoint cell = {0, 0};
  bool found = cell_under(&map, point, &(Patch){0}, &cell);
  arena_free(arena);
  return (Spot){found, .x = cell.x, .y = cell.y, .pointer = point};
}

static void draw_equals(PlotPen pen, Point center, float size) {
  for (int way = -1; way <= 1; way += 2) {
    float y = center.y + (float)way * 0.2F * size;
    scene_line(pen.scene, (Point){center.x - size / 2, y}, (Point){center.x + size / 2, y},
               stroke_solid(pen.theme->text, 0.16F * size));
  }
}

static void draw_cell(PlotPen pen, const Map *map, int column, int row) {
  unsigned winners = winners_at(map, column, row);
  float gap = pen.em / 26;
  Rect cell = rect_inset(rect_of(map, (Patch){column, row, 1, 1}), gap, gap), stripe = cell;
  int count = __builtin_popcount(winners);
  if (!count) scene_rect(pen.scene, cell, 0, pen.theme->panel, NO_STROKE);
  stripe.width /= (float)int_max(count, 1);
  float size = fminf(0.62F * pen.em, 0.5F * fminf(cell.width, cell.height));
  float marker = fminf(size, 0.62F * stripe.width);
  bool has_markers = count == 1 || marker >= 0.36F * pen.em;
  for (int i = 0; i < map->plot->series_count; i++) {
    if (!(winners & 1U << i)) continue;
    int style = map->plot->series[i].style;
    const Shades *shades = theme_series(pen.theme, style);
    scene_rect(pen.scene, stripe, 0, color_mix(shades->tint, shades->line, 0.1F), NO_STROKE);
    if (has_markers) plot_marker(pen.scene, pen.theme, style, rect_center(stripe), marker);
    stripe.x += stripe.width;
  }
  if (count && !has_markers) draw_equals(pen, rect_center(cell), 1.15F * size);
}

static void draw_borders(PlotPen pen, const Map *map) {
  Stroke stroke = stroke_solid(pen.theme->text_muted, 0.1F * pen.em);
  for (int column = 0; column < map->columns; column++)
    for (int row = 0; row < map->rows; row++) {
      Rect cell = rect_of(map, (Patch){column, row, 1, 1});
      unsigned here = winners_at(map, column, row);
      unsigned right = column + 1 < map->columns ? winners_at(map, column + 1, row) : 0;
      unsigned above = row + 1 < map->rows ? winners_at(map, column, row + 1) : 0;
      Point corner = {rect_right(cell), cell.y};
      if (here && right && right != here)
        scene_line(pen.scene, corner, (Point){corner.x, rect_bottom(cell)}, stroke);
      if (here && above && above != here)
        scene_line(pen.scene, (Point){cell.x, cell.y}, corner, stroke);
    }
}

static bool is_marked(const Map *map, int column, int row) {
  PlotPoint marked = map->plot->marked;
  return marked.x > 0 && fabs(log2(marked.x / map->plot->x.low) - column) < 1 &&
         fabs(log2(marked.y / map->plot->y.low) - row) < 1;
}

static bool is_free_for(const Map *map, Patch patch, int series) {
  for (int column = patch.column; column < patch.column + patch.columns; column++)
    for (int row = patch.row; row < patch.row + patch.rows; row++)
      if (winners_at(map, column, row) != 1U << series || is_marked(map, column, row)) return false;
  return true;
}

static Point middle_of_region(const Map *map, int series) {
  Point sum = {0};
  float cells = 0;
  for (int column = 0; column < map->columns; column++)
    for (int row = 0; row < map->rows; row++) {
      if (winners_at(map, column, row) != 1U << series) continue;
      Point center = rect_center(rect_of(map, (Patch){column, row, 1, 1}));
      sum = (Point){sum.x + center.x, sum.y + center.y};
      cells++;
    }
  return (Point){sum.x / fmaxf(cells, 1), sum.y / fmaxf(cells, 1)};
}

// The cells that a series' name covers, nearest the middle of its region. Empty if none fit.
static Rect place_name(PlotPen pen, const Map *map, int series) {
  Rect cell = rect_of(map, (Patch){0, 0, 1, 1}), best = {0};
  float width = pen.scene->measure(map->plot->series[series].label, FONT_BOLD, pen.em) + pen.em;
  Patch patch = {.columns = (int)ceilf(width / cell.width),
                 .rows = (int)ceilf(1.35F * pen.em / cell.height)};
  Point middle = middle_of_region(map, series);
  float nearest = INFINITY;
  for (patch.column = 0; patch.column + patch.columns <= map->columns; patch.column++)
    for (patch.row = 0; patch.row + patch.rows <= map->rows; patch.row++) {
      Rect rect = rect_of(map, patch);
      float apart = hypotf(rect_center(rect).x - middle.x, rect_center(rect).y - middle.y);
      if (apart >= nearest || !is_free_for(map, patch, series)) continue;
      nearest = apart;
      best = rect;
    }
  return best;
}

static void draw_cells(PlotPen pen, const Map *map) {
  int count = map->plot->series_count;
  Rect *names = ARENA_ARRAY(pen.scene->arena, Rect, count);
  for (int i = 0; i < count; i++) names[i] = place_name(pen, map, i);
  for (int column = 0; column < map->columns; column++)
    for (int row = 0; row < map->rows; row++) {
      Point center = rect_center(rect_of(map, (Patch){column, row, 1, 1}));
      bool covered = false;
      for (int i = 0; i < count; i++) covered |= rect_contains(names[i], center);
      if (!covered) draw_cell(pen, map, column, row);
    }
  draw_borders(pen, map);
  for (int i = 0; i < count; i++) {
    if (names[i].width == 0) continue;
    const PlotSeries *series = &map->plot->series[i];
    Point center = rect_center(names[i]);
    scene_rect(pen.scene, rect_inset(names[i], pen.em / 26, pen.em / 26), 0,
               theme_series(pen.theme, series->style)->wash, NO_STROKE);
    scene_text(
        pen.scene, (Point){center.x, text_baseline(center.y, pen.em)}, series->label,
        text_style(FONT_BOLD, pen.em, theme_series(pen.theme, series->style)->text, ALIGN_CENTER));
  }
}

static void draw_key(PlotPen pen, const Map *map) {
  const MapPlot *plot = map->plot;
  PlotLabel *labels = ARENA_ARRAY(pen.scene->arena, PlotLabel, plot->series_count);
  for (int i = 0; i < plot->series_count; i++)
    labels[i] = (PlotLabel){.series = &plot->series[i], .wanted_y = map->layout.data.y};
  Rect column = map->layout.labels;
  column.y += 0.6F * pen.em;
  column.height -= 0.6F * pen.em;
  plot_draw_labels(pen, column, labels, plot->series_count);

  float y = rect_center(map->layout.heading).y, right = rect_right(map->layout.data);
  scene_text(pen.scene, (Point){right, text_baseline(y, pen.em)}, TIE_LABEL,
             plot_quiet_text(pen, ALIGN_RIGHT));
}

static void draw_mark(PlotPen pen, const Map *map) {
  Rect cell = rect_of(map, (Patch){0, 0, 1, 1});
  cell.x = plot_scale_at(&map->layout.x, map->plot->marked.x) - cell.width / 2;
  cell.y = plot_scale_at(&map->layout.y, map->plot->marked.y) - cell.height / 2;
  scene_rect(pen.scene, cell, 0.15F * pen.em, NO_COLOR,
             stroke_solid(pen.theme->text, 0.22F * pen.em));
}

static void draw_readout(PlotPen pen, const Map *map, Rect area, Point pointer) {
  const MapPlot *plot = map->plot;
  Arena *arena = pen.scene->arena;
  Patch patch;
  PlotPoint cell;
  if (!cell_under(map, pointer, &patch, &cell)) return;
  scene_rect(pen.scene, rect_of(map, patch), 0, NO_COLOR,
             stroke_solid(pen.theme->text, 0.12F * pen.em));
  PlotReading *readings = ARENA_ARRAY(arena, PlotReading, plot->series_count);
  for (int i = 0; i < plot->series_count; i++)
    readings[i] = (PlotReading){plot->series[i].style, plot->series[i].label,
                                plot->describe(arena, plot->data, i, cell),
                                winners_at(map, patch.column, patch.row) & 1U << i};
  const char *title = arena_printf(arena, "%s, %s", plot_equation_text(arena, &plot->x, cell.x),
                                   plot_equation_text(arena, &plot->y, cell.y));
  plot_draw_readout(pen, area, rect_of(map, patch), title, readings, plot->series_count);
}

static void draw(Scene *scene, const Theme *theme, const void *laid_out,
                 const FigureOptions *options) {
  PlotFrame frame = *(const PlotFrame *)laid_out;
  const MapPlot *plot = frame.plot;
  PlotPen pen = {scene, theme, frame.text_size};
  Map map = arrange(scene->arena, scene->measure, frame, plot);
  draw_cells(pen, &map);
  plot_draw_axes(pen, &map.layout, (PlotAxis[]){plot->x, plot->y}, plot->marked);
  draw_key(pen, &map);
  if (plot->marked.x > 0) draw_mark(pen, &map);
  if (options->hovered.found && plot->describe)
    draw_readout(pen, &map, frame.area, options->hovered.pointer);
}

const FigureKind MAP_PLOT = {.lay_out = plot_frame_new, .draw_still = draw, .spot_at = spot_at};
