#include "bench/gpu/contender.h"

#include <stdlib.h>

#include "base/integers.h"
#include "base/platform/clock.h"
#include "bench/gpu/plain_run.h"
#include "bench/gpu/serial.h"

enum { WARM_UPS = 3, LEAST_REPEATS = 3, MOST_REPEATS = 41, BUDGET_MS = 50 };
enum { USUAL_BLOCK = 256, USUAL_TILE = 32, USUAL_ITEMS = 4 };

// A contender at one size.
typedef struct {
  Testbed *bench;
  const Contender *contender;
  const Work *work;
  PlainRun *plain;
} Trial;

static RunOptions options_for(const Algorithm *algorithm) {
  RunOptions options = {.block = USUAL_BLOCK,
                        .threads = MAX_BLOCK_THREADS,
                        .items = USUAL_ITEMS,
                        .keep = KEEP_ODD,
                        .tile = USUAL_TILE,
                        .bins = HISTOGRAM_BINS};
  run_options_restrict(&options, algorithm->takes);
  return options;
}

const char *contender_flags(Arena *arena, const Algorithm *algorithm) {
  RunOptions options = options_for(algorithm);
  return options_flags(arena, OPTIONS(&options));
}

// One that takes a block size or a tile spreads over as many blocks as it needs.
bool contender_takes(const Contender *contender, const Work *problem) {
  const Algorithm *algorithm = contender->algorithm;
  if (problem->exclusive != (algorithm && algorithm->native_scan == SCAN_EXCLUSIVE)) return false;
  return !algorithm || problem->n <= algorithm->max_n || algorithm->max_counted_n ||
         (algorithm->takes & (TAKES_BLOCK | TAKES_TILE));
}

static bool launch(const Trial *trial, Error *error) {
  const Contender *contender = trial->contender;
  const Work *w = trial->work;
  if (trial->plain) return plain_run_launch(trial->plain, error);
  return runtime_succeeded(
      contender->rung ? contender->rung->launch(w)
                      : contender->own.call(w->in, w->with, w->out, w->n, w->rows, w->columns),
      error);
}

static bool time_once(const Trial *trial, float *milliseconds, Error *error) {
  const Testbed *bench = trial->bench;
  if (trial->contender->series.kind == BENCH_CPU_LOOP) {
    double start = clock_seconds();
    serial_run(trial->work);
    *milliseconds = (float)((clock_seconds() - start) * 1000);
    return true;
  }
  return CUDA_CALL(error, cuEventRecord, bench->start, NULL) && launch(trial, error) &&
         CUDA_CALL(error, cuEventRecord, bench->stop, NULL) &&
         CUDA_CALL(error, cuEventSynchronize, bench->stop) &&
         CUDA_CALL(error, cuEventElapsedTime, milliseconds, bench->start, bench->stop);
}

static int compare_times(const void *left, const void *right) {
  float a = *(const float *)left, b = *(const float *)right;
  return (a > b) - (a < b);
}

static bool time_repeatedly(const Trial *trial, BenchPoint *point, Error *error) {
  float times[MOST_REPEATS] = {0};
  for (int i = 0; i < WARM_UPS && times[0] < BUDGET_MS; i++)
    if (!time_once(trial, &times[0], error)) return false;
  int repeats = int_clamp((int)(BUDGET_MS / (times[0] + 1e-3F)) | 1, LEAST_REPEATS, MOST_REPEATS);
  for (int i = 0; i < repeats; i++)
    if (!time_once(trial, &times[i], error)) return false;
  qsort(times, (size_t)repeats, sizeof *times, compare_times);
  point->repeats = repeats;
  point->median_ms = times[repeats / 2];
  point->low_ms = times[repeats / 10];
  point->high_ms = times[repeats - 1 - repeats / 10];
  return true;
}

static bool verify(const Trial *trial, Error *error) {
  return trial->contender->series.kind == BENCH_CPU_LOOP ||
         (testbed_spoil(trial->bench, error) && launch(trial, error) &&
          testbed_verify(trial->bench, error));
}

static bool find_occupancy(const Trial *trial, int *blocks, Error *error) {
  const Rung *rung = trial->contender->rung;
  if (trial->plain) return plain_run_occupancy(trial->plain, blocks, error);
  return !rung || !rung->occupancy || runtime_succeeded(rung->occupancy(blocks), error);
}

bool contender_measure(Testbed *bench, Contender *contender, const Work *work, BenchPoint *point,
                       Error *error) {
  Arena *arena = arena_new();
  Trial trial = {bench, contender, work, NULL};
  BenchSeries *series = &contender->series;
  if (contender->algorithm)
    trial.plain =
        plain_run_new(arena, contender->algorithm, options_for(contender->algorithm), work);
  bool measured = (!trial.plain || plain_run_open(trial.plain, work, error)) &&
                  verify(&trial, error) &&
                  (!point || (time_repeatedly(&trial, point, error) &&
                              find_occupancy(&trial, &series->blocks_per_multiprocessor, error)));
  if (trial.plain) plain_run_close(trial.plain);
  arena_free(arena);
  if (measured) return true;
  if (series->kind == BENCH_OWN) error->kind = ERROR_INPUT;
  return bench_is_table(work->family)
             ? error_prefix(error, "%s at %d × %d", series->name, work->rows, work->columns)
             : error_prefix(error, "%s at n = %d", series->name, work->n);
}
