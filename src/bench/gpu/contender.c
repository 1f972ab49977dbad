#include "bench/gpu/contender.h"

#include <stdlib.h>

#include "base/integers.h"
#include "base/platform/clock.h"
#include "bench/gpu/plain_run.h"
#include "yardstick/yardstick.h"

enum { WARM_UPS = 3, LEAST_REPEATS = 3, MOST_REPEATS = 41, BUDGET_MS = 50 };

typedef struct {
  Workbench *bench;
  const BenchSeries *series;
  PlainRun *plain;
  int n;
} Contender;

static const Algorithm *algorithm_of(const BenchSeries *series) {
  return series->kind == BENCH_CATALOG ? catalog_find(series->name, &(Error){0}) : NULL;
}

static RunOptions options_for(const Algorithm *algorithm) {
  RunOptions options = {.block = 256, .threads = MAX_BLOCK_THREADS, .items = 4, .keep = KEEP_ODD};
  run_options_restrict(&options, algorithm->takes);
  return options;
}

const char *contender_flags(Arena *arena, const char *algorithm) {
  RunOptions options = options_for(catalog_find(algorithm, &(Error){0}));
  return options_flags(arena, OPTIONS(&options));
}

bool contender_is_exclusive(const BenchSeries *series) {
  const Algorithm *algorithm = algorithm_of(series);
  return algorithm && algorithm->native_scan == SCAN_EXCLUSIVE;
}

// One that takes a block size spreads over as many blocks as it needs.
bool contender_takes(const BenchSeries *series, int n) {
  const Algorithm *algorithm = algorithm_of(series);
  return !algorithm || n <= algorithm->max_n || algorithm->max_counted_n ||
         (algorithm->takes & TAKES_BLOCK);
}

static cudaError_t launch_tuned(Workbench *bench, BenchFamily family, int n) {
  if (family == BENCH_REDUCE) return tuned_reduce(bench->in, bench->out, n, &bench->tuned);
  if (family == BENCH_SCAN) return tuned_scan(bench->in, bench->out, n, &bench->tuned);
  return tuned_pack_odd(bench->in, bench->out, bench->count, n, &bench->tuned);
}

static cudaError_t launch_cub(const Workbench *bench, BenchFamily family, int n) {
  size_t size = bench->cub_scratch_size;
  if (family == BENCH_REDUCE)
    return yardstick_reduce(bench->cub_scratch, &size, bench->in, bench->out, n);
  if (family == BENCH_SCAN)
    return yardstick_scan(bench->cub_scratch, &size, bench->in, bench->out, n);
  return yardstick_pack_odd(bench->cub_scratch, &size, bench->in, bench->out, bench->count, n);
}

static bool launch(const Contender *contender, Error *error) {
  Workbench *bench = contender->bench;
  BenchFamily family = contender->series->family;
  switch (contender->series->kind) {
    case BENCH_CATALOG: return plain_run_launch(contender->plain, error);
    case BENCH_TUNED: return CUDA_CALL(error, launch_tuned, bench, family, contender->n);
    case BENCH_CUB: return CUDA_CALL(error, launch_cub, bench, family, contender->n);
    default:
      return CUDA_CALL(error, cudaMemcpyAsync, bench->out, bench->in,
                       (size_t)contender->n * sizeof(int), cudaMemcpyDeviceToDevice, 0);
  }
}

static bool time_once(const Contender *contender, float *milliseconds, Error *error) {
  const Workbench *bench = contender->bench;
  if (contender->series->kind == BENCH_CPU_LOOP) {
    double start = clock_seconds();
    workbench_serial(bench, contender->series->family, contender->n, false);
    *milliseconds = (float)((clock_seconds() - start) * 1000);
    return true;
  }
  return CUDA_CALL(error, cudaEventRecord, bench->start, 0) && launch(contender, error) &&
         CUDA_CALL(error, cudaEventRecord, bench->stop, 0) &&
         CUDA_CALL(error, cudaEventSynchronize, bench->stop) &&
         CUDA_CALL(error, cudaEventElapsedTime, milliseconds, bench->start, bench->stop);
}

static int compare_times(const void *left, const void *right) {
  float a = *(const float *)left, b = *(const float *)right;
  return (a > b) - (a < b);
}

static bool time_repeatedly(const Contender *contender, BenchPoint *point, Error *error) {
  float times[MOST_REPEATS] = {0};
  for (int i = 0; i < WARM_UPS && times[0] < BUDGET_MS; i++)
    if (!time_once(contender, &times[0], error)) return false;
  int repeats = int_clamp((int)(BUDGET_MS / (times[0] + 1e-3F)) | 1, LEAST_REPEATS, MOST_REPEATS);
  for (int i = 0; i < repeats; i++)
    if (!time_once(contender, &times[i], error)) return false;
  qsort(times, (size_t)repeats, sizeof *times, compare_times);
  point->repeats = repeats;
  point->median_ms = times[repeats / 2];
  point->low_ms = times[repeats / 10];
  point->high_ms = times[repeats - 1 - repeats / 10];
  return true;
}

// The output is spoiled first, or the last contender's answer would pass for this one's.
static bool verify(const Contender *contender, int output_count, Error *error) {
  const Workbench *bench = contender->bench;
  return contender->series->kind == BENCH_CPU_LOOP ||
         (CUDA_CALL(error, cudaMemset, bench->out, 0xAA, (size_t)contender->n * sizeof(int)) &&
          launch(contender, error) && workbench_verify(bench, output_count, error));
}

static bool find_occupancy(const Contender *contender, int *blocks, Error *error) {
  static cudaError_t (*const tuned_occupancy[])(int *) = {
      tuned_reduce_occupancy, tuned_scan_occupancy, tuned_pack_occupancy};
  if (contender->plain) return plain_run_occupancy(contender->plain, blocks, error);
  return contender->series->kind != BENCH_TUNED ||
         CUDA_CALL(error, tuned_occupancy[contender->series->family], blocks);
}

bool contender_measure(Workbench *bench, BenchSeries *series, int output_count, BenchPoint *point,
                       Error *error) {
  Arena *arena = arena_new();
  Contender contender = {bench, series, NULL, point->n};
  const Algorithm *algorithm = algorithm_of(series);
  if (algorithm) {
    RunOptions options = options_for(algorithm);
    options.n = point->n;
    contender.plain = plain_run_new(arena, algorithm, &options);
  }
  bool measured = (!algorithm || plain_run_open(contender.plain, bench, error)) &&
                  verify(&contender, output_count, error) &&
                  time_repeatedly(&contender, point, error) &&
                  find_occupancy(&contender, &series->blocks_per_multiprocessor, error);
  if (algorithm) plain_run_close(contender.plain);
  arena_free(arena);
  return measured || error_prefix(error, "%s at n = %d", series->name, point->n);
}
