#include "cost/query.h"

#include <math.h>
#include <stdlib.h>

#include "base/integers.h"

enum { SHORT_SIDE = 8 };

static uint64_t hash_of(const char *text) {
  uint64_t hash = 0xCBF29CE484222325U;
  for (; *text; text++) hash = (hash ^ (unsigned char)*text) * 0x100000001B3U;
  return hash;
}

CostQuery cost_query(const CostCache *cache, const CostOptions *options) {
  CostQuery query = {.cache = cache, .options = cost_options_complete(options)};
  Arena *arena = arena_new();
  for (int i = 0; i < query.options.algorithm_count; i++) {
    RunOptions taken = options->run;
    run_options_restrict(&taken, query.options.algorithms[i]->takes);
    query.settings[i] = hash_of(options_flags(arena, OPTIONS(&taken)));
  }
  arena_free(arena);
  return query;
}

void cost_shape_sides(CostShape shape, int n, int *rows, int *cols) {
  int short_side = 1 << int_log2_up(n) / 2;
  if (shape != COST_SQUARE) short_side = int_min(short_side, SHORT_SIDE);
  *(shape == COST_WIDE ? rows : cols) = short_side;
  *(shape == COST_WIDE ? cols : rows) = n / short_side;
}

CostPlace cost_query_marked(const CostQuery *query) {
  return (CostPlace){query->options.n, query->options.processors, query->options.shape};
}

// The powers of two from `first` to `last`, with `extra` among them unless it is 0.
static IntArray ladder(Arena *arena, int first, int last, int extra) {
  IntArray rungs = {0};
  for (int rung = first; rung <= last; rung *= 2) {
    ARRAY_PUSH(arena, rungs, rung);
    if (extra > rung && extra < 2 * rung) ARRAY_PUSH(arena, rungs, extra);
  }
  return rungs;
}

static CostPlaces places_of_bars(Arena *arena, const CostQuery *query) {
  CostPlaces places = {0};
  CostPlace place = cost_query_marked(query);
  if (!cost_options_have_shapes(&query->options)) {
    ARRAY_PUSH(arena, places, place);
    return places;
  }
  int small = int_min(place.n, SHORT_SIDE * SHORT_SIDE);
  ARRAY_PUSH(arena, places, (CostPlace){small, place.processors, COST_SQUARE});
  static const CostShape shapes[] = {COST_TALL, COST_WIDE, COST_SQUARE};
  for (int i = 0; place.n > small && i < COUNT_OF(shapes); i++)
    ARRAY_PUSH(arena, places, (CostPlace){place.n, place.processors, shapes[i]});
  return places;
}

CostPlaces cost_query_places(Arena *arena, const CostQuery *query) {
  const CostOptions *options = &query->options;
  if (options->plot == COST_BARS) return places_of_bars(arena, query);
  int n = options->n, processors = (int)options->processors;
  IntArray sizes = {&n, 1, 1}, counts = {&processors, 1, 1};
  if (options->plot == COST_AGAINST_N) sizes = ladder(arena, COST_SMALLEST_N, options->max_n, n);
  if (options->plot == COST_AGAINST_P)
    counts = ladder(arena, 1, int_max(n, processors), processors);
  if (options->plot == COST_MAP) {
    sizes = ladder(arena, COST_SMALLEST_N, options->max_n, 0);
    counts = ladder(arena, 1, int_max(options->max_n, processors), 0);
  }
  CostPlaces places = {0};
  for (int i = 0; i < sizes.count; i++)
    for (int j = 0; j < counts.count; j++)
      ARRAY_PUSH(arena, places, (CostPlace){sizes.items[i], counts.items[j], options->shape});
  return places;
}

CostRun cost_query_run(const CostQuery *query, int algorithm, CostPlace place) {
  CostRun run = {.algorithm = query->options.algorithms[algorithm],
                 .settings = query->settings[algorithm],
                 .n = place.n};
  if (run.algorithm->takes & TAKES_THREADS)
    run.threads = int_min((int)place.processors, int_min(place.n, MAX_BLOCK_THREADS));
  if (cost_algorithm_has_shape(run.algorithm))
    cost_shape_sides(place.shape, place.n, &run.rows, &run.cols);
  return run;
}

bool cost_query_past_limit(const CostQuery *query, int algorithm, CostPlace place) {
  return place.n > cost_algorithm_limit(query->options.algorithms[algorithm]);
}

static int compare_runs(const void *left, const void *right) {
  const CostRun *a = left, *b = right;
  if (a->n != b->n) return a->n - b->n;
  if (a->threads != b->threads) return a->threads - b->threads;
  if (a->algorithm != b->algorithm) return a->algorithm < b->algorithm ? -1 : 1;
  return a->rows - b->rows;
}

CostRuns cost_query_runs(Arena *arena, const CostQuery *query) {
  CostPlaces places = cost_query_places(arena, query);
  ARRAY_PUSH(arena, places, cost_query_marked(query));
  CostRuns runs = {0};
  ARRAY_RESERVE(arena, runs, places.count * query->options.algorithm_count);
  for (int i = 0; i < places.count; i++)
    for (int algorithm = 0; algorithm < query->options.algorithm_count; algorithm++)
      if (!cost_query_past_limit(query, algorithm, places.items[i]))
        ARRAY_PUSH(arena, runs, cost_query_run(query, algorithm, places.items[i]));
  qsort(runs.items, (size_t)runs.count, sizeof *runs.items, compare_runs);
  int kept = 0;
  for (int i = 0; i < runs.count; i++)
    if (!kept || compare_runs(&runs.items[kept - 1], &runs.items[i]) != 0)
      runs.items[kept++] = runs.items[i];
  runs.count = kept;
  return runs;
}

int cost_query_missing(const CostQuery *query) {
  Arena *arena = arena_new();
  CostRuns runs = cost_query_runs(arena, query);
  int missing = 0;
  for (int i = 0; i < runs.count; i++) missing += !cost_cache_find(query->cache, runs.items[i]);
  arena_free(arena);
  return missing;
}

const CostSample *cost_query_witness(const CostQuery *query) {
  Arena *arena = arena_new();
  CostRuns runs = cost_query_runs(arena, query);
  const CostSample *witness = NULL;
  for (int i = 0; i < runs.count && !witness; i++) {
    const CostSample *sample = cost_cache_find(query->cache, runs.items[i]);
    if (sample && !sample->refusal) witness = sample;
  }
  arena_free(arena);
  return witness;
}

const CostSample *cost_query_sample(const CostQuery *query, int algorithm, CostPlace place) {
  return cost_cache_find(query->cache, cost_query_run(query, algorithm, place));
}

double cost_query_value(const CostQuery *query, int algorithm, CostPlace place) {
  const CostSample *sample = cost_query_sample(query, algorithm, place);
  if (!sample || sample->refusal) return NAN;
  return (double)cost_sample_value(sample, query->options.metric, place.processors);
}

CostRanking cost_query_ranking(const CostQuery *query, CostPlace place) {
  CostRanking ranking = {0};
  for (int algorithm = 0; algorithm < query->options.algorithm_count; algorithm++) {
    if (cost_query_past_limit(query, algorithm, place)) continue;
    const CostSample *sample = cost_query_sample(query, algorithm, place);
    ranking.pending |= !sample;
    if (!sample || sample->refusal) continue;
    int64_t value = cost_sample_value(sample, query->options.metric, place.processors);
    int at = ranking.count++;
    for (; at > 0 && ranking.values[at - 1] > value; at--) {
      ranking.order[at] = ranking.order[at - 1];
      ranking.values[at] = ranking.values[at - 1];
    }
    ranking.order[at] = algorithm;
    ranking.values[at] = value;
  }
  while (ranking.winners < ranking.count && ranking.values[ranking.winners] == ranking.values[0])
    ranking.winners++;
  return ranking;
}
