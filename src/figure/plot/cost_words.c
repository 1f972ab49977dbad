#include "figure/plot/cost_words.h"

#include "analysis/describe.h"
#include "base/text.h"
#include "figure/plot/plot.h"

const char *const COST_METRIC_LABELS[COST_METRIC_COUNT] = {"steps on P", "work",     "span",
                                                           "barriers",   "launches", "peak memory"};

const char *const COST_METRIC_MEANINGS[COST_METRIC_COUNT] = {
    "A model of time: the measured work of each level, shared among P processors.",
    "How many times an operator was applied to data.",
    "The longest chain of operations that wait for each other.",
    "How many times a block passed __syncthreads(), over all launches.",
    "How many kernels were launched, each a barrier for the whole grid.",
    "The most global memory held at once, at four bytes a cell."};

// What the cheapest algorithm does.
static const char *const WINNING[COST_METRIC_COUNT] = {
    "takes the fewest steps",     "does the least work",       "has the shortest span",
    "passes the fewest barriers", "needs the fewest launches", "needs the least memory"};

const char *cost_words_count(Arena *arena, int64_t count) {
  if (count < 1 << 16) return text_grouped(arena, count);
  return plot_value_text(arena, &(PlotAxis){.unit = PLOT_POWER}, (double)count);
}

const char *cost_words_table(Arena *arena, CostPlace place) {
  int rows, cols;
  cost_shape_sides(place.shape, place.n, &rows, &cols);
  return arena_printf(arena, "%s × %s", text_grouped(arena, rows), text_grouped(arena, cols));
}

static const char *amount(Arena *arena, CostMetric metric, int64_t value) {
  PlotAxis axis = {.unit = metric == COST_MEMORY ? PLOT_BYTES : PLOT_NUMBER};
  return plot_value_text(arena, &axis, (double)value);
}

const char *cost_words_value(Arena *arena, const CostQuery *query, int algorithm, CostPlace place) {
  const CostOptions *options = &query->options;
  if (cost_query_past_limit(query, algorithm, place))
    return arena_printf(
        arena, "takes n ≤ %s",
        cost_words_count(arena, cost_algorithm_limit(options->algorithms[algorithm])));
  const CostSample *sample = cost_query_sample(query, algorithm, place);
  if (!sample) return "…";
  if (sample->refusal) return "refused";
  return amount(arena, options->metric,
                cost_sample_value(sample, options->metric, place.processors));
}

bool cost_words_need_processors(const CostQuery *query) {
  const CostOptions *options = &query->options;
  bool needed = options->metric == COST_STEPS || options->plot == COST_AGAINST_P;
  for (int i = 0; i < options->algorithm_count; i++)
    needed |= (options->algorithms[i]->takes & TAKES_THREADS) != 0;
  return needed;
}

const char *cost_words_title(Arena *arena, const CostQuery *query) {
  const CostOptions *options = &query->options;
  const char *metric = text_capitalized(arena, COST_METRIC_LABELS[options->metric]);
  if (options->plot == COST_MAP) return "Which takes the fewest steps?";
  if (options->plot == COST_AGAINST_N) return arena_printf(arena, "%s as n grows", metric);
  if (options->plot == COST_AGAINST_P)
    return arena_printf(arena, "%s as P grows", options->metric == COST_STEPS ? "Steps" : metric);
  return cost_options_have_shapes(options) ? arena_printf(arena, "%s by shape", metric) : metric;
}

static void add_part(Text *text, const char *part) {
  text_printf(text, "%s%s", text->length ? " · " : "", part);
}

static const char *equation(Arena *arena, const char *symbol, int64_t count) {
  return arena_printf(arena, "%s = %s", symbol, cost_words_count(arena, count));
}

const char *cost_words_subtitle(Arena *arena, const CostQuery *query) {
  const CostOptions *options = &query->options;
  CostPlot plot = options->plot;
  Text text = {.arena = arena};
  if (plot == COST_AGAINST_P || plot == COST_BARS)
    add_part(&text, equation(arena, "n", options->n));
  if ((plot == COST_AGAINST_N || plot == COST_BARS) && cost_words_need_processors(query))
    add_part(&text, equation(arena, "P", options->processors));
  if (plot != COST_BARS && cost_options_have_shapes(options))
    add_part(&text, arena_printf(arena, "%s tables", COST_SHAPE_NAMES[options->shape]));
  add_part(&text, options->metric == COST_STEPS ? "a model, from measured work" : "measured");
  const char *flags = cost_options_run_flags(arena, options);
  if (*flags) add_part(&text, flags);
  return text_string(&text);
}

static const char *place_text(Arena *arena, const CostQuery *query, CostPlace place) {
  const char *size = cost_options_have_shapes(&query->options)
                         ? arena_printf(arena, "On a table of %s", cost_words_table(arena, place))
                         : arena_printf(arena, "At %s", equation(arena, "n", place.n));
  if (!cost_words_need_processors(query)) return size;
  return arena_printf(arena, "%s with %s processor%s", size,
                      cost_words_count(arena, place.processors), text_plural(place.processors));
}

static void append_winners(Text *text, const CostOptions *options, const CostRanking *ranking) {
  const char **titles = ARENA_ARRAY(text->arena, const char *, ranking->winners);
  for (int i = 0; i < ranking->winners; i++)
    titles[i] = options->algorithms[ranking->order[i]]->title;
  text_append(text, text_series(text->arena, titles, ranking->winners));
}

static void append_runner_up(Text *text, const CostOptions *options, const CostRanking *ranking) {
  int64_t best = ranking->values[0], next = ranking->values[ranking->winners];
  text_printf(text, " Next is %s: %s", options->algorithms[ranking->order[ranking->winners]]->title,
              amount(text->arena, options->metric, next));
  double ratio = best ? (double)next / (double)best : 0;
  if (ratio >= 9.95)
    text_printf(text, " (%s×)", text_grouped(text->arena, (int64_t)(ratio + 0.5)));
  else if (ratio >= 1.1)
    text_printf(text, " (%.2g×)", ratio);
  else if (options->metric == COST_MEMORY)
    text_printf(text, " (%s more)", amount(text->arena, COST_MEMORY, next - best));
  text_append(text, ".");
}

const char *cost_words_caption(Arena *arena, const CostQuery *query) {
  const CostOptions *options = &query->options;
  CostPlace place = cost_query_marked(query);
  CostRanking ranking = cost_query_ranking(query, place);
  Text text = {.arena = arena};
  text_printf(&text, "%s, ", place_text(arena, query, place));
  if (ranking.pending || !ranking.count) {
    text_append(&text,
                ranking.pending ? "not every algorithm has run yet." : "none of these runs.");
    return text_string(&text);
  }
  const char *best = amount(arena, options->metric, ranking.values[0]);
  append_winners(&text, options, &ranking);
  if (ranking.count == 1)
    text_printf(&text, "%s has %s = %s.", options->algorithm_count > 1 ? " alone runs, and" : "",
                COST_METRIC_LABELS[options->metric], best);
  else if (ranking.winners > 1)
    text_printf(&text, " tie at %s.", best);
  else
    text_printf(&text, " %s: %s.", WINNING[options->metric], best);
  if (ranking.winners < ranking.count) append_runner_up(&text, options, &ranking);
  return text_string(&text);
}

const char *cost_words_source(Arena *arena, const CostQuery *query) {
  const CostSample *witness = cost_query_witness(query);
  int missing = cost_query_missing(query);
  Text text = {.arena = arena};
  if (witness)
    add_part(&text, arena_printf(arena, "Counted by running: %s", witness->device_label));
  if (missing)
    add_part(&text, arena_printf(arena, "%d run%s not made yet", missing, text_plural(missing)));
  return text_string(&text);
}

static void describe_map(Text *text, const CostQuery *query, CostPlaces places) {
  const char *last = "";
  for (int i = 0; i < places.count; i++) {
    CostPlace place = places.items[i];
    CostRanking ranking = cost_query_ranking(query, place);
    Text winners = {.arena = text->arena};
    if (!ranking.pending) append_winners(&winners, &query->options, &ranking);
    bool starts_column = place.processors == 1;
    if (starts_column) text_printf(text, "%s n = %d:", i ? "." : "", place.n);
    if (winners.length && (starts_column || !text_equal(last, text_string(&winners))))
      text_printf(text, "%s %s from P = %lld", starts_column ? "" : ";", text_string(&winners),
                  (long long)place.processors);
    last = text_string(&winners);
  }
  text_append(text, ".");
}

const char *cost_words_description(Arena *arena, const CostQuery *query) {
  const CostOptions *options = &query->options;
  CostPlaces places = cost_query_places(arena, query);
  Text text = {.arena = arena};
  text_append(&text, cost_words_caption(arena, query));
  if (options->plot == COST_MAP) describe_map(&text, query, places);
  for (int i = 0; options->plot != COST_MAP && i < options->algorithm_count; i++) {
    text_printf(&text, " %s:", options->algorithms[i]->title);
    for (const CostPlace *place = places.items; place < places.items + places.count; place++) {
      if (cost_query_past_limit(query, i, *place)) continue;
      const char *where = options->plot == COST_AGAINST_P ? equation(arena, "P", place->processors)
                          : cost_options_have_shapes(options) ? cost_words_table(arena, *place)
                                                              : equation(arena, "n", place->n);
      text_printf(&text, "%s %s at %s", place > places.items ? ";" : "",
                  cost_words_value(arena, query, i, *place), where);
    }
    text_append(&text, ".");
  }
  return text_string(&text);
}
