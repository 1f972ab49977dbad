#include "cost/study.h"

#include <math.h>
#include <stdlib.h>

#include "base/integers.h"

enum { SHORT_SIDE = 8 };

static uint64_t hash_of(const char *text) {
  uint64_t hash = 0xCBF29CE484222325U;
  for (; *text; text++) hash = (hash ^ (unsigned char)*text) * 0x100000001B3U;
  return hash;
}

CostStudy cost_study(const CostCache *cache, const CostOptions *options) {
  CostStudy study = {.cache = cache, .options = cost_options_complete(options)};
  Arena *arena = arena_new();
  for (int i = 0; i < study.options.algorithm_count; i++) {
    RunOptions taken = options->run;
    run_options_restrict(&taken, study.options.algorithms[i]->takes);
    study.settings[i] = hash_of(run_options_flags(arena, &taken));
  }
  arena_free(arena);
  return study;
}

void cost_shape_sides(CostShape shape, int n, int *rows, int *cols) {
  int short_side = 1 << int_log2_up(n) / 2;
  if (shape != COST_SQUARE) short_side = int_min(short_side, SHORT_SIDE);
  *(shape == COST_WIDE ? rows : cols) = short_side;
  *(shape == COST_WIDE ? cols : rows) = n / short_side;
}

CostPlace cost_study_marked(const CostStudy *study) {
  return (CostPlace){study->options.n, study->options.processors, study->options.shape};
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

static CostPlaces places_of_bars(Arena *arena, const CostStudy *study) {
  CostPlaces places = {0};
  CostPlace place = cost_study_marked(study);
  if (!cost_options_have_shapes(&study->options)) {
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

CostPlaces cost_study_places(Arena *arena, const CostStudy *study) {
  const CostOptions *options = &study->options;
  if (options->plot == COST_BARS) return places_of_bars(arena, study);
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

CostRun cost_study_run(const CostStudy *study, int algorithm, CostPlace place) {
  CostRun run = {.algorithm = study->options.algorithms[algorithm],
                 .settings = study->settings[algorithm],
                 .n = place.n};
  if (run.algorithm->takes & TAKES_THREADS)
    run.threads = int_min((int)place.processors, int_min(place.n, MAX_BLOCK_THREADS));
  if (cost_algorithm_has_shape(run.algorithm))
    cost_shape_sides(place.shape, place.n, &run.rows, &run.cols);
  return run;
}

bool cost_study_past_limit(const CostStudy *study, int algorithm, CostPlace place) {
  return place.n > cost_algorithm_limit(study->options.algorithms[algorithm]);
}

static int compare_runs(const void *left, const void *right) {
  const CostRun *a = left, *b = right;
  if (a->n != b->n) return a->n - b->n;
  if (a->threads != b->threads) return a->threads - b->threads;
  if (a->algorithm != b->algorithm) return a->algorithm < b->algorithm ? -1 : 1;
  return a->rows - b->rows;
}

CostRuns cost_study_runs(Arena *arena, const CostStudy *study) {
  CostPlaces places = cost_study_places(arena, study);
  ARRAY_PUSH(arena, places, cost_study_marked(study));
  CostRuns runs = {0};
  ARRAY_RESERVE(arena, runs, places.count * study->options.algorithm_count);
  for (int i = 0; i < places.count; i++)
    for (int algorithm = 0; algorithm < study->options.algorithm_count; algorithm++)
      if (!cost_study_past_limit(study, algorithm, places.items[i]))
        ARRAY_PUSH(arena, runs, cost_study_run(study, algorithm, places.items[i]));
  qsort(runs.items, (size_t)runs.count, sizeof *runs.items, compare_runs);
  int kept = 0;
  for (int i = 0; i < runs.count; i++)
    if (!kept || compare_runs(&runs.items[kept - 1], &runs.items[i]) != 0)
      runs.items[kept++] = runs.items[i];
  runs.count = kept;
  return runs;
}

int cost_study_missing(const CostStudy *study) {
  Arena *arena = arena_new();
  CostRuns runs = cost_study_runs(arena, study);
  int missing = 0;
  for (int i = 0; i < runs.count; i++) missing += !cost_cache_find(study->cache, runs.items[i]);
  arena_free(arena);
  return missing;
}

const CostSample *cost_study_witness(const CostStudy *study) {
  Arena *arena = arena_new();
  CostRuns runs = cost_study_runs(arena, study);
  const CostSample *witness = NULL;
  for (int i = 0; i < runs.count && !witness; i++) {
    const CostSample *sample = cost_cache_find(study->cache, runs.items[i]);
    if (sample && !sample->refusal) witness = sample;
  }
  arena_free(arena);
  return witness;
}

const CostSample *cost_study_sample(const CostStudy *study, int algorithm, CostPlace place) {
  return cost_cache_find(study->cache, cost_study_run(study, algorithm, place));
}

double cost_study_value(const CostStudy *study, int algorithm, CostPlace place) {
  const CostSample *sample = cost_study_sample(study, algorithm, place);
  if (!sample || sample->refusal) return NAN;
  return (double)cost_sample_value(sample, study->options.metric, place.processors);
}

CostRanking cost_study_ranking(const CostStudy *study, CostPlace place) {
  CostRanking ranking = {0};
  for (int algorithm = 0; algorithm < study->options.algorithm_count; algorithm++) {
    if (cost_study_past_limit(study, algorithm, place)) continue;
    const CostSample *sample = cost_study_sample(study, algorithm, place);
    ranking.pending |= !sample;
    if (!sample || sample->refusal) continue;
    int64_t value = cost_sample_value(sample, study->options.metric, place.processors);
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
