// Running a kernel on the CPU and analysing its trace, with no window.
#include "analysis/analysis.h"
#include "benchmarks/benchmark.h"
#include "catalog/catalog.h"

static bool run_and_analyse(Arena *arena, const void *options, Error *error) {
  RunResult run;
  if (!catalog_run(arena, options, NULL, &run, error)) return false;
  return analysis_of(arena, run.trace)->correct ||
         error_set(error, ERROR_MACHINE, "the answer is wrong");
}

#define ON_CPU(...) (&(const RunOptions){.backend = BACKEND_CPU, __VA_ARGS__})

const BenchmarkCase RUN_CASES[] = {
    {"run and analyse blelloch, n = 1024", run_and_analyse,
     ON_CPU(.algorithm = "blelloch", .n = 1024), .target = 30},
    {"run and analyse hillis-steele, n = 1024", run_and_analyse,
     ON_CPU(.algorithm = "hillis-steele", .n = 1024), .target = 30},
    {"run blelloch-global --counts-only, n = 2^20", run_and_analyse,
     ON_CPU(.algorithm = "blelloch-global", .n = 1 << 20, .counts_only = true), .target = 2000},
    {0},
};
