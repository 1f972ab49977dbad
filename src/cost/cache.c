// Samples hang in lists by size. A writer finishes a sample before it links it in, so readers need
// no lock. The order of levels does not matter to any counter, so they are kept as a histogram.
#include "cost/cache.h"

#include "analysis/counters.h"
#include "base/integers.h"
#include "base/platform/thread.h"

enum { LIST_COUNT = 32 };

typedef struct CostEntry CostEntry;
struct CostEntry {
  CostSample sample;
  const CostEntry *next;
};

struct CostCache {
  Mutex writing;
  Arena *arena;
  _Atomic(const CostEntry *) lists[LIST_COUNT];
  atomic_int count;
};

CostCache *cost_cache_new(void) {
  Arena *arena = arena_new();
  CostCache *cache = ARENA_NEW(arena, CostCache);
  cache->arena = arena;
  cache->writing = (Mutex)MUTEX_INITIALIZER;
  return cache;
}

void cost_cache_free(CostCache *cache) {
  if (cache) arena_free(cache->arena);
}

int cost_cache_count(const CostCache *cache) {
  return cache->count;
}

static bool same_run(CostRun a, CostRun b) {
  return a.algorithm == b.algorithm && a.settings == b.settings && a.n == b.n &&
         a.threads == b.threads && a.rows == b.rows && a.cols == b.cols;
}

const CostSample *cost_cache_find(const CostCache *cache, CostRun run) {
  for (const CostEntry *entry = cache->lists[int_log2_up(run.n)]; entry; entry = entry->next)
    if (same_run(entry->sample.run, run)) return &entry->sample;
  return NULL;
}

static void tally_levels(Arena *arena, const Trace *trace, CostSample *sample) {
  int at = 0;
  for (int level = 0; level < trace->work_at_level.count; level++) {
    uint32_t work = trace->work_at_level.items[level];
    if (at == sample->tallies.count || sample->tallies.items[at].work != work) at = 0;
    while (at < sample->tallies.count && sample->tallies.items[at].work != work) at++;
    if (at == sample->tallies.count) ARRAY_PUSH(arena, sample->tallies, (CostTally){work, 0});
    sample->tallies.items[at].levels++;
  }
}

static void summarize(Arena *arena, const Trace *trace, CostSample *sample) {
  Counters counters = counters_of(trace);
  sample->backend = trace->backend;
  sample->device = arena_strdup(arena, trace->device);
  sample->device_label = arena_strdup(arena, trace_device_label(arena, trace));
  sample->correct = trace_first_difference(trace) < 0;
  sample->work = counters.work;
  sample->span = counters.span;
  sample->barriers = counters.barriers;
  sample->launches = counters.launches;
  sample->peak_bytes = counters.peak_bytes;
  tally_levels(arena, trace, sample);
}

static void add(CostCache *cache, CostRun run, const Trace *trace, const char *refusal) {
  mutex_lock(&cache->writing);
  if (!cost_cache_find(cache, run)) {
    CostEntry *entry = ARENA_NEW(cache->arena, CostEntry);
    entry->sample.run = run;
    if (trace)
      summarize(cache->arena, trace, &entry->sample);
    else
      entry->sample.refusal = arena_strdup(cache->arena, refusal);
    entry->next = cache->lists[int_log2_up(run.n)];
    cache->lists[int_log2_up(run.n)] = entry;
    cache->count++;
  }
  mutex_unlock(&cache->writing);
}

void cost_cache_add(CostCache *cache, CostRun run, const Trace *trace) {
  add(cache, run, trace, NULL);
}

void cost_cache_add_refusal(CostCache *cache, CostRun run, const char *reason) {
  add(cache, run, NULL, reason);
}

static int64_t steps_on(const CostSample *sample, int64_t processors) {
  int64_t steps = 0;
  for (int i = 0; i < sample->tallies.count; i++) {
    CostTally tally = sample->tallies.items[i];
    steps += tally.levels * counters_steps_of_level(tally.work, processors);
  }
  return steps;
}

int64_t cost_sample_value(const CostSample *sample, CostMetric metric, int64_t processors) {
  if (metric == COST_STEPS) return steps_on(sample, processors);
  const int64_t counters[COST_METRIC_COUNT] = {[COST_WORK] = sample->work,
                                               [COST_SPAN] = sample->span,
                                               [COST_BARRIERS] = sample->barriers,
                                               [COST_LAUNCHES] = sample->launches,
                                               [COST_MEMORY] = sample->peak_bytes};
  return counters[metric];
}
