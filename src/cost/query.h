// A plot's options together with a cache: which runs the plot needs, and what they have measured.
// Nothing here runs a kernel or waits, so a window may ask on every frame.
#pragma once

#include "cost/cache.h"

// One point of a plot.
typedef struct {
  int n;
  int64_t processors;
  CostShape shape;
} CostPlace;

typedef ARRAY(CostPlace) CostPlaces;
typedef ARRAY(CostRun) CostRuns;

typedef struct {
  const CostCache *cache;
  CostOptions options;  // Complete.
  uint64_t settings[COST_MOST_ALGORITHMS];
} CostQuery;

// The algorithms at one place, cheapest first, as indices into the options' list.
typedef struct {
  int order[COST_MOST_ALGORITHMS];
  int64_t values[COST_MOST_ALGORITHMS];  // In that order.
  int count;                             // Leaves out those that have not run or cannot.
  int winners;                           // How many share the first place.
  bool pending;                          // Some have yet to run.
} CostRanking;

CostQuery cost_query(const CostCache *cache, const CostOptions *options);

CostPlace cost_query_marked(const CostQuery *query);
// The plot's points in order. The map's are by n, then by P.
CostPlaces cost_query_places(Arena *arena, const CostQuery *query);
// The runs behind them and behind the marked place, each once, small sizes first.
CostRuns cost_query_runs(Arena *arena, const CostQuery *query);
int cost_query_missing(const CostQuery *query);  // How many of those are not in the cache.

CostRun cost_query_run(const CostQuery *query, int algorithm, CostPlace place);
// Whether `place` is past the limit that the catalog states, so that nothing is run.
bool cost_query_past_limit(const CostQuery *query, int algorithm, CostPlace place);
// NULL until it has run, and past the limit.
const CostSample *cost_query_sample(const CostQuery *query, int algorithm, CostPlace place);
// Of the plot's metric; NAN where there is no sample, or a refusal.
double cost_query_value(const CostQuery *query, int algorithm, CostPlace place);
CostRanking cost_query_ranking(const CostQuery *query, CostPlace place);
// Any sample of the plot that ran, for naming the device; NULL while there is none.
const CostSample *cost_query_witness(const CostQuery *query);

// The table of about `n` cells that has this shape.
void cost_shape_sides(CostShape shape, int n, int *rows, int *cols);
