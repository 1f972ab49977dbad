// Turns a query's samples into the plain numbers that the plots draw.
#include "figure/plot/cost_figure.h"

#include "base/text.h"
#include "cost/growth.h"
#include "cost/textbook.h"
#include "figure/plot/cost_words.h"
#include "figure/plot/plot.h"

static bool is_serial(const Algorithm *algorithm) {
  return algorithm->work_formula && algorithm->span_formula &&
         text_equal(algorithm->work_formula, algorithm->span_formula);
}

// A serial baseline is grey. The rest go from the colour of plain work to those of the sweeps, as
// the sides of a comparison mostly do.
int cost_figure_style(const Algorithm *const *algorithms, int index) {
  static const int STYLES[] = {SERIES_WORK,      SERIES_UP_SWEEP, SERIES_DOWN_SWEEP, SERIES_MOVE,
                               SERIES_HIGHLIGHT, SERIES_BLOCK,    SERIES_FAULT};
  bool serial = is_serial(algorithms[index]);
  int rank = 0;
  for (int i = 0; i < index; i++) rank += is_serial(algorithms[i]) == serial;
  if (serial) return SERIES_PLAIN + SERIES_COUNT * rank;
  return STYLES[rank % COUNT_OF(STYLES)] + SERIES_COUNT * (rank / COUNT_OF(STYLES));
}

static PlotAxis size_axis(const CostOptions *options, double low, double high) {
  const char *title = cost_options_have_shapes(options) ? "cells of the table, n" : "elements, n";
  return (PlotAxis){title, "n", NULL, PLOT_POWER, true, low, high};
}

static PlotAxis processor_axis(double low, double high) {
  return (PlotAxis){"processors, P", "P", NULL, PLOT_POWER, true, low, high};
}

static PlotAxis metric_axis(Arena *arena, const CostOptions *options) {
  const char *model = options->metric == COST_STEPS ? " (a model)" : "";
  return (PlotAxis){
      .title = arena_printf(arena, "%s%s", COST_METRIC_LABELS[options->metric], model),
      .unit = options->metric == COST_MEMORY ? PLOT_BYTES : PLOT_NUMBER,
      .logarithmic = !options->linear && options->plot != COST_BARS};
}

// Why a series has no value somewhere, or differs from what its place says. NULL if neither.
static const char *note_of(Arena *arena, const CostQuery *query, int algorithm, CostPlaces places,
                           bool *stopped) {
  const char *note = NULL;
  bool caught_up = true;
  for (const CostPlace *place = places.items; place < places.items + places.count; place++) {
    const CostSample *sample = cost_query_sample(query, algorithm, *place);
    *stopped = caught_up;
    if (cost_query_past_limit(query, algorithm, *place))
      return cost_words_value(arena, query, algorithm, *place);
    if (sample && sample->refusal)
      return arena_printf(arena, "refused at n = %s", cost_words_count(arena, place->n));
    caught_up &= sample != NULL;
    if (sample && sample->run.threads == MAX_BLOCK_THREADS && place->processors > MAX_BLOCK_THREADS)
      note = arena_printf(arena, "at most %s threads", text_grouped(arena, MAX_BLOCK_THREADS));
  }
  *stopped = false;
  return note;
}

static PlotSeries named_series(Arena *arena, const CostQuery *query, int algorithm,
                               CostPlaces places) {
  PlotSeries series = {.label = query->options.algorithms[algorithm]->title,
                       .style = cost_figure_style(query->options.algorithms, algorithm)};
  series.note = note_of(arena, query, algorithm, places, &series.stopped);
  return series;
}

static bool extrapolates(const CostQuery *query) {
  const CostOptions *options = &query->options;
  return options->plot == COST_AGAINST_N && options->shape == COST_SQUARE &&
         cost_options_have_shapes(options) && !cost_query_missing(query);
}

// For the question of which designs would survive a table of a million by a million.
static const char *growth_note(Arena *arena, const CostQuery *query, int algorithm) {
  CostGrowth growth = cost_growth(query, algorithm);
  if (!growth.known || !extrapolates(query)) return NULL;
  PlotAxis axis = metric_axis(arena, &query->options);
  return arena_printf(arena, "≈ %s at 10⁶ × 10⁶",
                      plot_rough_text(arena, axis.unit, cost_growth_at(growth, 1e12)));
}

static PlotSeries curve_of(Arena *arena, const CostQuery *query, int algorithm, CostPlaces places) {
  const CostOptions *options = &query->options;
  PlotSeries series = named_series(arena, query, algorithm, places);
  if (!series.note) series.note = growth_note(arena, query, algorithm);
  if (options->textbook)
    series.reference_label =
        textbook_formula(arena, options->algorithms[algorithm], options->metric);
  for (const CostPlace *place = places.items; place < places.items + places.count; place++) {
    double x = options->plot == COST_AGAINST_P ? (double)place->processors : place->n;
    ARRAY_PUSH(arena, series.points, (PlotPoint){x, cost_query_value(query, algorithm, *place)});
    if (!series.reference_label) continue;
    int threads = cost_query_run(query, algorithm, *place).threads;
    double processors = threads ? threads : (double)place->processors;
    ARRAY_PUSH(arena, series.reference,
               (PlotPoint){x, textbook_evaluate(series.reference_label, place->n, processors)});
  }
  return series;
}

static LinePlot lines_of(Arena *arena, const CostQuery *query) {
  const CostOptions *options = &query->options;
  CostPlaces places = cost_query_places(arena, query);
  PlotSeries *series = ARENA_ARRAY(arena, PlotSeries, options->algorithm_count);
  for (int i = 0; i < options->algorithm_count; i++) series[i] = curve_of(arena, query, i, places);
  bool against_p = options->plot == COST_AGAINST_P;
  const char *remark = NULL;
  for (int i = 0; i < options->algorithm_count; i++)
    if (series[i].note && text_starts_with(series[i].note, "≈")) remark = "≈ extrapolated";
  PlotAxis x = against_p ? processor_axis(0, 0) : size_axis(options, 0, 0);
  // Over a doubling axis, a straight line bends upward.
  if (options->linear)
    x.title = arena_printf(arena, "%s (log scale: each point doubles it)", x.title);
  return (LinePlot){.x = x,
                    .y = metric_axis(arena, options),
                    .series = series,
                    .series_count = options->algorithm_count,
                    .points_key = "from runs",
                    .reference_key = "textbook's formula",
                    .stopped_key = "goes no further",
                    .remark = remark,
                    .marked_x = against_p ? (double)options->processors : options->n};
}

static CostPlace place_of_cell(const CostQuery *query, PlotPoint cell) {
  return (CostPlace){(int)cell.x, (int64_t)cell.y, query->options.shape};
}

static const char *value_in_cell(Arena *arena, const void *query, int series, PlotPoint cell) {
  return cost_words_value(arena, query, series, place_of_cell(query, cell));
}

static MapPlot map_of(Arena *arena, const CostQuery *query) {
  const CostOptions *options = &query->options;
  CostPlaces places = cost_query_places(arena, query);
  unsigned *winners = ARENA_ARRAY(arena, unsigned, places.count);
  for (int i = 0; i < places.count; i++) {
    CostRanking ranking = cost_query_ranking(query, places.items[i]);
    for (int j = 0; !ranking.pending && j < ranking.winners; j++)
      winners[i] |= 1U << ranking.order[j];
  }
  PlotSeries *series = ARENA_ARRAY(arena, PlotSeries, options->algorithm_count);
  for (int i = 0; i < options->algorithm_count; i++)
    series[i] = named_series(arena, query, i, places);
  CostPlace last = ARRAY_LAST(places);
  bool mark_fits = options->n <= last.n && options->processors <= last.processors;
  return (MapPlot){.x = size_axis(options, COST_SMALLEST_N, last.n),
                   .y = processor_axis(1, (double)last.processors),
                   .winners = winners,
                   .series = series,
                   .series_count = options->algorithm_count,
                   .marked = mark_fits ? (PlotPoint){options->n, (double)options->processors}
                                       : (PlotPoint){0, 0},
                   .describe = value_in_cell,
                   .data = query};
}

static const PlotPanel *panels_of(Arena *arena, CostPlaces places) {
  static const char *const TITLES[COST_SHAPE_COUNT] = {"both large", "many rows", "long rows"};
  PlotPanel *panels = ARENA_ARRAY(arena, PlotPanel, places.count);
  for (int i = 0; i < places.count; i++)
    panels[i] = (PlotPanel){i == 0 ? "both small" : TITLES[places.items[i].shape],
                            cost_words_table(arena, places.items[i])};
  return panels;
}

static BarPlot bars_of(Arena *arena, const CostQuery *query) {
  const CostOptions *options = &query->options;
  CostPlaces places = cost_query_places(arena, query);
  PlotBarRow *rows = ARENA_ARRAY(arena, PlotBarRow, options->algorithm_count);
  for (int i = 0; i < options->algorithm_count; i++) {
    double *values = ARENA_ARRAY(arena, double, places.count);
    const char **texts = ARENA_ARRAY(arena, const char *, places.count);
    for (int j = 0; j < places.count; j++) {
      values[j] = cost_query_value(query, i, places.items[j]);
      texts[j] = cost_words_value(arena, query, i, places.items[j]);
    }
    rows[i] = (PlotBarRow){options->algorithms[i]->title, cost_figure_style(options->algorithms, i),
                           values, texts, NULL};
  }
  PlotAxis axis = metric_axis(arena, options);
  if (places.count > 1)
    axis.title = arena_printf(arena, "%s; each shape has its own scale", axis.title);
  return (BarPlot){.axis = axis,
                   .rows = rows,
                   .row_count = options->algorithm_count,
                   .panels = cost_options_have_shapes(options) ? panels_of(arena, places) : NULL,
                   .panel_count = places.count,
                   .own_scales = true};
}

FigureSource cost_figure_source(Arena *arena, const CostQuery *query) {
  if (query->options.plot == COST_MAP) {
    MapPlot plot = map_of(arena, arena_copy(arena, query, sizeof *query));
    return (FigureSource){&MAP_PLOT, arena_copy(arena, &plot, sizeof plot)};
  }
  if (query->options.plot == COST_BARS) {
    BarPlot plot = bars_of(arena, query);
    return (FigureSource){&BAR_PLOT, arena_copy(arena, &plot, sizeof plot)};
  }
  LinePlot plot = lines_of(arena, query);
  return (FigureSource){&LINE_PLOT, arena_copy(arena, &plot, sizeof plot)};
}

CostPlace cost_figure_place(const CostQuery *query, Spot spot) {
  const CostOptions *options = &query->options;
  PlotPoint at = {spot.x, options->plot == COST_MAP ? spot.y : (double)options->processors};
  return place_of_cell(query,
                       options->plot == COST_AGAINST_P ? (PlotPoint){options->n, spot.x} : at);
}

PlotPage cost_figure_page(Arena *arena, const CostQuery *query) {
  return (PlotPage){.title = cost_words_title(arena, query),
                    .subtitle = cost_words_subtitle(arena, query),
                    .caption = cost_words_caption(arena, query),
                    .source = cost_words_source(arena, query),
                    .description = cost_words_description(arena, query),
                    .figure = cost_figure_source(arena, query)};
}

Scene *cost_figure_slide(Arena *arena, MeasureText measure, const CostQuery *query,
                         const SlideOptions *options) {
  PlotPage page = cost_figure_page(arena, query);
  return plot_page_slide(arena, measure, &page, options);
}
