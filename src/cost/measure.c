#include "cost/measure.h"

#include "cost/query.h"

static RunOptions options_of(CostRun run, const CostOptions *options) {
  RunOptions taken = options->run;
  run_options_restrict(&taken, run.algorithm->takes);
  taken.algorithm = run.algorithm->name;
  taken.counts_only = true;
  taken.threads = run.threads;
  taken.n = run.rows ? 0 : run.n;
  taken.rows = run.rows;
  taken.cols = run.cols;
  return taken;
}

static bool measure_one(CostCache *cache, CostRun run, const CostOptions *options,
                        Progress *progress, Error *error) {
  if (progress_cancelled(progress)) return error_cancelled(error);
  Arena *arena = arena_new();
  RunOptions taken = options_of(run, options);
  RunResult result;
  Error fault = {0};
  bool ran = catalog_run(arena, &taken, progress, &result, &fault);
  if (ran) cost_cache_add(cache, run, result.trace);
  arena_free(arena);
  if (ran) return true;
  if (fault.kind == ERROR_INPUT) {
    cost_cache_add_refusal(cache, run, fault.message);
    return true;
  }
  *error = fault;
  return fault.kind == ERROR_MACHINE &&
         error_prefix(error, "%s at n = %d", run.algorithm->name, run.n);
}

bool cost_measure(CostCache *cache, const CostOptions *options, Progress *progress, Error *error) {
  Arena *arena = arena_new();
  CostQuery query = cost_query(cache, options);
  CostRuns runs = cost_query_runs(arena, &query);
  // A run takes about as long as its input is large.
  double total = 0, done = 0;
  for (int i = 0; i < runs.count; i++)
    if (!cost_cache_find(cache, runs.items[i])) total += runs.items[i].n;

  bool fine = true;
  for (int i = 0; fine && i < runs.count; i++) {
    if (cost_cache_find(cache, runs.items[i])) continue;
    progress_begin_part(progress, done / total, (done + runs.items[i].n) / total);
    done += runs.items[i].n;
    fine = measure_one(cache, runs.items[i], options, progress, error);
  }
  progress_begin_part(progress, 0, 1);
  progress_report(progress, 1);
  arena_free(arena);
  return fine;
}
