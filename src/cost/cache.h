// What runs have measured, kept small: the counters, and how many levels had each amount of work,
// from which steps on any number of processors follow at once.
//
// Any threads may add and read at the same time. A sample never changes, and lasts as long as its
// cache.
#pragma once

#include "cost/selection.h"

// Which run a sample is of.
typedef struct {
  const Algorithm *algorithm;
  uint64_t settings;  // A hash of the run options that it was given at every size.
  int n;
  int threads;     // 0 unless it takes --threads.
  int rows, cols;  // 0 unless it takes a shape.
} CostRun;

// So many levels had this much work each.
typedef struct {
  uint32_t work, levels;
} CostTally;

typedef struct {
  CostRun run;
  const char *refusal;  // Why the algorithm would not run, or NULL. If set, the rest is 0.
  Backend backend;
  const char *device;        // As in a trace.
  const char *device_label;  // As trace_device_label gives it.
  bool correct;
  int64_t work, span, barriers, launches, peak_bytes;
  ARRAY(CostTally) tallies;
} CostSample;

typedef struct CostCache CostCache;

CostCache *cost_cache_new(void);
void cost_cache_free(CostCache *cache);  // Accepts NULL.
// Grows with every sample, so it tells when to draw again.
int cost_cache_count(const CostCache *cache);
const CostSample *cost_cache_find(const CostCache *cache, CostRun run);  // NULL if not there.

void cost_cache_add(CostCache *cache, CostRun run, const Trace *trace);
void cost_cache_add_refusal(CostCache *cache, CostRun run, const char *reason);

// `processors` matters only to COST_STEPS.
int64_t cost_sample_value(const CostSample *sample, CostMetric metric, int64_t processors);
