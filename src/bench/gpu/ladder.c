// Who is timed, and in what order: size by size, so that each expected output is made once.
#include "bench/gpu/ladder.h"

#include "base/platform/clock.h"
#include "base/text.h"
#include "bench/gpu/contender.h"
#include "bench/gpu/driver_version.h"
#include "catalog/catalog.h"
#include "device/device.h"
#include "yardstick/yardstick.h"

// A GPU algorithm that has become this slow is not tried on larger inputs.
enum { GIVE_UP_MS = 40 };

static void add_series(Arena *arena, BenchResults *results, const char *name, BenchFamily family,
                       BenchKind kind) {
  const char *flags = kind == BENCH_CATALOG ? contender_flags(arena, name) : "";
  ARRAY_PUSH(arena, results->series, (BenchSeries){name, family, kind, flags, .points = {0}});
}

static void list_series(Arena *arena, BenchResults *results) {
  for (BenchFamily family = BENCH_REDUCE; family < BENCH_COPY; family++) {
    const char *name = BENCH_FAMILY_NAMES[family];
    add_series(arena, results, arena_printf(arena, "cpu-%s", name), family, BENCH_CPU_LOOP);
    for (int i = 0; i < catalog_count(); i++) {
      const Algorithm *algorithm = catalog_at(i);
      // A segmented scan solves another problem.
      bool is_member = text_equal(algorithm->family, name) && !(algorithm->takes & TAKES_WITH);
      if (is_member || text_equal(algorithm->name, name))
        add_series(arena, results, algorithm->name, family, BENCH_CATALOG);
    }
    add_series(arena, results, arena_printf(arena, "cub-%s", name), family, BENCH_CUB);
    add_series(arena, results, arena_printf(arena, "tuned-%s", name), family, BENCH_TUNED);
  }
  add_series(arena, results, "copy", BENCH_COPY, BENCH_MEMCPY);
}

static void describe_machine(Arena *arena, const Workbench *bench, BenchResults *results) {
  int cub = yardstick_cub_version();
  *results = (BenchResults){
      .device = device_gpu()->name,
      .driver = driver_version(arena),
      .cub_version = arena_printf(arena, "%d.%d.%d", cub / 100000, cub / 100 % 1000, cub % 100),
      .date = clock_date(arena),
      .l2_bytes = bench->l2_bytes};
}

static bool is_in_the_race(const BenchSeries *series, int n) {
  bool gave_up = series->kind == BENCH_CATALOG && series->points.count &&
                 ARRAY_LAST(series->points).median_ms > GIVE_UP_MS;
  return !gave_up && contender_takes(series, n);
}

static bool measure_group(Arena *arena, Workbench *bench, BenchResults *results, BenchFamily family,
                          bool exclusive, int n, Error *error) {
  int count = workbench_serial(bench, family, n, exclusive);
  if (!CUDA_CALL(error, cudaMemcpy, bench->expected, bench->host_out, (size_t)count * sizeof(int),
                 cudaMemcpyHostToDevice))
    return false;
  int64_t bytes = ((int64_t)n + count) * (int64_t)sizeof(int);
  for (int i = 0; i < results->series.count; i++) {
    BenchSeries *series = &results->series.items[i];
    if (series->family != family || contender_is_exclusive(series) != exclusive ||
        !is_in_the_race(series, n))
      continue;
    BenchPoint point = {.n = n,
                        .bytes = bytes,
                        .fits_l2 = series->kind != BENCH_CPU_LOOP && bytes <= bench->l2_bytes};
    if (!contender_measure(bench, series, count, &point, error)) return false;
    ARRAY_PUSH(arena, series->points, point);
  }
  return true;
}

static bool measure_all(Arena *arena, Workbench *bench, Progress *progress, BenchResults *results,
                        Error *error) {
  describe_machine(arena, bench, results);
  list_series(arena, results);
  for (int64_t n = BENCH_SMALLEST_N; n <= bench->capacity; n *= 2) {
    for (BenchFamily family = 0; family < BENCH_FAMILY_COUNT; family++) {
      if (progress_cancelled(progress)) return error_cancelled(error);
      progress_report(progress, (double)n / (2.0 * bench->capacity) *
                                    (1 + (double)family / BENCH_FAMILY_COUNT));
      if (!measure_group(arena, bench, results, family, false, (int)n, error) ||
          (family == BENCH_SCAN &&
           !measure_group(arena, bench, results, family, true, (int)n, error)))
        return false;
    }
  }
  return true;
}

bool ladder_measure(Arena *arena, int largest_n, Progress *progress, BenchResults *results,
                    Error *error) {
  Arena *host_memory = arena_new();
  Workbench bench;
  bool measured = workbench_open(host_memory, largest_n, &bench, error) &&
                  measure_all(arena, &bench, progress, results, error);
  workbench_close(&bench);
  arena_free(host_memory);
  return measured;
}
