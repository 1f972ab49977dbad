// Turns timings into the plain numbers that the plots draw.
#include "figure/plot/bench_figure.h"

#include <math.h>

#include "figure/plot/bench_words.h"
#include "figure/plot/cost_words.h"

// The tuned kernel, CUB and the baselines keep their colours, and the catalog's kernels share
// these.
static const int CATALOG_STYLES[] = {SERIES_WORK, SERIES_MOVE, SERIES_HIGHLIGHT, SERIES_BLOCK,
                                     SERIES_FAULT};

// Among the family's catalog kernels. The usual curves come first, and get the clearest colours.
static int catalog_rank(Arena *arena, const BenchResults *results, const BenchSeries *series) {
  BenchView usual = {.family = series->family, .plot = BENCH_TIME};
  BenchSeriesList order = bench_view_shown(arena, &usual, results);
  BenchSeriesList offered = bench_view_offered(arena, &usual, results);
  for (int i = 0; i < offered.count; i++)
    if (!bench_list_has(order, offered.items[i])) ARRAY_PUSH(arena, order, offered.items[i]);
  int rank = 0;
  for (int i = 0; order.items[i] != series; i++)
    rank += order.items[i]->kind == BENCH_CATALOG || order.items[i]->kind == BENCH_RUNG;
  return rank;
}

int bench_figure_style(Arena *arena, const BenchFigure *figure, const BenchSeries *series) {
  if (series->kind == BENCH_TUNED) return SERIES_UP_SWEEP;
  if (series->kind == BENCH_CUB || series->kind == BENCH_CUBLAS) return SERIES_DOWN_SWEEP;
  if (series->kind == BENCH_OWN)
    return SERIES_HIGHLIGHT + SERIES_COUNT * (figure->view.plot != BENCH_LADDER);
  if (series->kind == BENCH_CPU_LOOP) return SERIES_PLAIN;
  if (series->kind == BENCH_MEMCPY) return SERIES_PLAIN + SERIES_COUNT;
  if (figure->view.plot == BENCH_LADDER) return SERIES_WORK;
  int rank = catalog_rank(arena, figure->results, series), styles = COUNT_OF(CATALOG_STYLES);
  return CATALOG_STYLES[rank % styles] + SERIES_COUNT * (rank / styles);
}

// As a curve, where its n means what the family's does.
static const BenchSeries *copy_of(const BenchFigure *figure) {
  BenchFamily family = figure->view.family;
  if (family == BENCH_HISTOGRAM || family == BENCH_SORT || family == BENCH_PRODUCT) return NULL;
  return bench_find_kind(figure->results, BENCH_COPY, BENCH_MEMCPY);
}

static PlotAxis rate_axis(BenchFamily family) {
  if (family == BENCH_PRODUCT) return (PlotAxis){.title = "speed, GFLOP/s", .suffix = " GFLOP/s"};
  return (PlotAxis){.title = "bandwidth, GB/s of input and output", .suffix = " GB/s"};
}

static PlotPoint point_of(const BenchFigure *figure, BenchPoint point, double milliseconds) {
  point.median_ms = milliseconds;
  bool is_time = figure->view.plot == BENCH_TIME;
  return (PlotPoint){point.n, is_time ? milliseconds / 1000 : bench_rate(&point)};
}

static PlotSeries curve_of(Arena *arena, const BenchFigure *figure, const BenchSeries *series,
                           int largest_n) {
  PlotSeries curve = {.label = bench_series_title(series),
                      .style = bench_figure_style(arena, figure, series),
                      .is_limit = series->kind == BENCH_MEMCPY,
                      .stopped = !bench_find_point(series, largest_n)};
  if (curve.stopped && series->points.count)
    curve.note = arena_printf(arena, "only to n = %s",
                              cost_words_count(arena, ARRAY_LAST(series->points).n));
  for (int i = 0; i < series->points.count && series->points.items[i].n <= largest_n; i++) {
    BenchPoint point = series->points.items[i];
    ARRAY_PUSH(arena, curve.points, point_of(figure, point, point.median_ms));
    if (curve.is_limit) continue;
    ARRAY_PUSH(arena, curve.lows, point_of(figure, point, point.low_ms));
    ARRAY_PUSH(arena, curve.highs, point_of(figure, point, point.high_ms));
  }
  return curve;
}

// It ends half way to the first size that does not fit.
static PlotZone cache_zone(const BenchSeries *series) {
  PlotZone zone = {0};
  for (int i = 0; i < series->points.count && series->points.items[i].fits_l2; i++)
    zone = (PlotZone){"fits in the L2 cache", M_SQRT2 * series->points.items[i].n};
  return zone;
}

static LinePlot lines_of(Arena *arena, const BenchFigure *figure) {
  const BenchView *view = &figure->view;
  const BenchSeries *longest = bench_view_longest(view, figure->results);
  int largest_n = ARRAY_LAST(longest->points).n;
  BenchSeriesList shown = bench_view_shown(arena, view, figure->results);
  if (copy_of(figure)) ARRAY_PUSH(arena, shown, copy_of(figure));
  PlotSeries *curves = ARENA_ARRAY(arena, PlotSeries, shown.count);
  for (int i = 0; i < shown.count; i++)
    curves[i] = curve_of(arena, figure, shown.items[i], largest_n);
  PlotAxis time = {.title = "median time", .unit = PLOT_SECONDS, .logarithmic = true};
  return (LinePlot){
      .x = {"elements, n", "n", NULL, PLOT_POWER, true, longest->points.items[0].n, largest_n},
      .y = view->plot == BENCH_TIME ? time : rate_axis(view->family),
      .series = curves,
      .series_count = shown.count,
      .stopped_key = "not timed further",
      .remark = "bands: 10th to 90th percentile",
      .marked_x = bench_view_n(view, figure->results),
      .zone = cache_zone(longest)};
}

static PlotBarRow rung_of(Arena *arena, const BenchFigure *figure, const BenchSeries *series) {
  static const char *const UNKNOWN[] = {"?"}, *const UNTIMED[] = {"not timed at this size"};
  const BenchPoint *point = bench_find_point(series, bench_view_n(&figure->view, figure->results));
  bool known = point && !figure->concealed;
  double *value = ARENA_NEW(arena, double);
  *value = known ? bench_rate(point) : NAN;
  int blocks = series->blocks_per_multiprocessor;
  const char *facts[] = {
      known ? bench_words_time(arena, point) : "–",
      blocks ? arena_printf(arena, "%d", blocks) : "–",
      known
          ? arena_printf(arena, "%.1f%%", 100 * (point->high_ms - point->low_ms) / point->median_ms)
          : "–"};
  if (series->family == BENCH_HISTOGRAM)
    facts[1] = known && point->all_equal_ms > 0
                   ? bench_words_time(arena, &(BenchPoint){.median_ms = point->all_equal_ms})
                   : "–";
  return (PlotBarRow){bench_series_title(series), bench_figure_style(arena, figure, series), value,
                      known   ? NULL
                      : point ? UNKNOWN
                              : UNTIMED,
                      arena_copy(arena, facts, sizeof facts)};
}

static BarPlot ladder_of(Arena *arena, const BenchFigure *figure) {
  static const char *const FACTS[] = {"time", "blocks/SM", "spread"};
  static const char *const HISTOGRAM_FACTS[] = {"time", "if all equal", "spread"};
  BenchSeriesList rungs = bench_words_ranking(arena, figure);
  if (figure->keeps_order || figure->concealed || !rungs.count)
    rungs = bench_view_shown(arena, &figure->view, figure->results);
  PlotBarRow *rows = ARENA_ARRAY(arena, PlotBarRow, rungs.count);
  for (int i = 0; i < rungs.count; i++) rows[i] = rung_of(arena, figure, rungs.items[i]);
  BarPlot ladder = {.axis = rate_axis(figure->view.family),
                    .rows = rows,
                    .row_count = rungs.count,
                    .fact_titles = figure->view.family == BENCH_HISTOGRAM ? HISTOGRAM_FACTS : FACTS,
                    .fact_count = COUNT_OF(FACTS),
                    .spare_facts = 1};
  ladder.axis.suffix = NULL;
  const BenchPoint *copy = bench_find_copy(figure->results, figure->view.family,
                                           bench_view_n(&figure->view, figure->results));
  if (copy)
    ladder.ceiling = (PlotCeiling){
        arena_printf(arena, "copy: %s", bench_words_bandwidth(arena, copy)), bench_rate(copy)};
  return ladder;
}

FigureSource bench_figure_source(Arena *arena, const BenchFigure *figure) {
  if (figure->view.plot == BENCH_LADDER) {
    BarPlot plot = ladder_of(arena, figure);
    return (FigureSource){&BAR_PLOT, arena_copy(arena, &plot, sizeof plot)};
  }
  LinePlot plot = lines_of(arena, figure);
  return (FigureSource){&LINE_PLOT, arena_copy(arena, &plot, sizeof plot)};
}

PlotPage bench_figure_page(Arena *arena, const BenchFigure *figure) {
  PlotPage page = bench_words_page(arena, figure);
  page.figure = bench_figure_source(arena, figure);
  return page;
}
