// Who is timed, and in what order: size by size, so that each expected output is made once.
#include "bench/gpu/ladder.h"

#include "base/platform/clock.h"
#include "base/text.h"
#include "bench/gpu/contender.h"
#include "bench/gpu/cublas.h"
#include "bench/gpu/driver_version.h"
#include "device/device.h"
#include "yardstick/yardstick.h"

enum { SERIAL_PATIENCE_MS = 200 };
// No tile divides these.
enum { AWKWARD_ROWS = 331, AWKWARD_COLUMNS = 301 };

typedef struct {
  Arena *arena;
  BenchRequest request;
  Progress *progress;
  Testbed bench;
  ARRAY(Contender) contenders;
} Ladder;

static Contender *add(Ladder *ladder, const char *name, BenchFamily family, BenchKind kind) {
  ARRAY_PUSH(ladder->arena, ladder->contenders,
             (Contender){.series = {name, family, kind, .flags = ""}});
  return &ARRAY_LAST(ladder->contenders);
}

static bool is_member(const Algorithm *algorithm, BenchFamily family) {
  const char *const *named = BENCH_FAMILIES[family].algorithms;
  // A segmented scan solves another problem.
  if (!*named)
    return text_equal(algorithm->family, BENCH_FAMILY_NAMES[family]) &&
           !(algorithm->takes & TAKES_WITH);
  while (*named && !text_equal(*named, algorithm->name)) named++;
  return *named;
}

static bool enter_family(Ladder *ladder, BenchFamily family, Error *error) {
  Arena *arena = ladder->arena;
  const char *name = BENCH_FAMILY_NAMES[family], *own = ladder->request.own_path;
  if (family != BENCH_COPY)
    add(ladder, arena_printf(arena, "cpu-%s", name), family, BENCH_CPU_LOOP);
  for (int i = 0; i < catalog_count(); i++) {
    const Algorithm *algorithm = catalog_at(i);
    if (!is_member(algorithm, family)) continue;
    Contender *contender = add(ladder, algorithm->name, family, BENCH_CATALOG);
    contender->algorithm = algorithm;
    contender->series.flags = contender_flags(arena, algorithm);
  }
  for (const Rung *rung = RUNGS; rung->name; rung++)
    if (rung->family == family && (rung->kind != BENCH_CUBLAS || cublas_is_present()))
      add(ladder, rung->name, family, rung->kind)->rung = rung;
  if (!own || family == BENCH_COPY) return true;
  Contender *yours = add(ladder, arena_printf(arena, "your-%s", name), family, BENCH_OWN);
  return own_load(arena, own, family, ladder->progress, &yours->own, error);
}

static bool is_in_the_race(const Contender *contender, const Work *problem) {
  const BenchSeries *series = &contender->series;
  double last_ms = series->points.count ? ARRAY_LAST(series->points).median_ms : 0;
  bool gave_up = series->kind == BENCH_CATALOG
                     ? last_ms > BENCH_FAMILIES[series->family].patience_ms
                     : last_ms > SERIAL_PATIENCE_MS;
  return series->family == problem->family && !gave_up && contender_takes(contender, problem);
}

static BenchPoint point_of(const Testbed *bench, const Work *problem, bool on_host) {
  int64_t cells = problem->n, side = problem->columns;
  bool is_product = problem->family == BENCH_PRODUCT;
  int64_t bytes = (cells + is_product * side * side) * BENCH_FAMILIES[problem->family].cell_bytes +
                  bench->expected_count * (int64_t)sizeof(int);
  return (BenchPoint){.n = problem->n,
                      .bytes = bytes,
                      .operations = is_product * 2 * cells * side,
                      .fits_l2 = !on_host && bytes <= bench->l2_bytes};
}

typedef enum { VERIFY_ONLY, TIME, TIME_ALL_EQUAL } Round;

static bool run_round(Ladder *ladder, Work problem, Round round, Error *error) {
  Testbed *bench = &ladder->bench;
  bool all_equal = round == TIME_ALL_EQUAL;
  if (!testbed_expect(bench, problem, all_equal, error)) return false;
  for (int i = 0; i < ladder->contenders.count; i++) {
    if (progress_cancelled(ladder->progress)) return error_cancelled(error);
    Contender *contender = &ladder->contenders.items[i];
    BenchSeries *series = &contender->series;
    if (all_equal ? series->family != problem.family || !bench_find_point(series, problem.n)
                  : !is_in_the_race(contender, &problem))
      continue;
    bool on_host = series->kind == BENCH_CPU_LOOP;
    Work work = testbed_work(bench, problem, on_host, all_equal);
    BenchPoint point = point_of(bench, &problem, on_host);
    if (!contender_measure(bench, contender, &work, round == VERIFY_ONLY ? NULL : &point, error))
      return false;
    if (round == TIME) ARRAY_PUSH(ladder->arena, series->points, point);
    if (all_equal) ARRAY_LAST(series->points).all_equal_ms = point.median_ms;
  }
  return true;
}

static bool run_size(Ladder *ladder, BenchFamily family, int n, int columns, Round round,
                     Error *error) {
  Work problem = {family, n, n / columns, columns, .exclusive = false};
  if (!run_round(ladder, problem, round, error)) return false;
  problem.exclusive = family == BENCH_SCAN;
  if (problem.exclusive) return run_round(ladder, problem, round, error);
  return family != BENCH_HISTOGRAM || round != TIME ||
         run_round(ladder, problem, TIME_ALL_EQUAL, error);
}

static bool measure_family(Ladder *ladder, BenchFamily family, Error *error) {
  const BenchFamilyFacts *facts = &BENCH_FAMILIES[family];
  int64_t room = (int64_t)ladder->bench.capacity * (int64_t)sizeof(int) / facts->cell_bytes;
  if (!enter_family(ladder, family, error) ||
      !run_size(ladder, family, AWKWARD_ROWS * AWKWARD_COLUMNS, AWKWARD_COLUMNS, VERIFY_ONLY,
                error))
    return false;
  for (int64_t n = BENCH_SMALLEST_N;
       n <= facts->largest_n && n <= room && n <= ladder->request.largest_n; n *= 2) {
    progress_report(ladder->progress,
                    (family + 0.5 * (double)n / facts->largest_n) / BENCH_FAMILY_COUNT);
    if (!run_size(ladder, family, (int)n, bench_columns((int)n), TIME, error)) return false;
  }
  return true;
}

static BenchResults results_of(const Ladder *ladder) {
  Arena *arena = ladder->arena;
  int cub = yardstick_cub_version();
  BenchResults results = {
      .device = device_gpu()->name,
      .driver = driver_version(arena),
      .cub_version = arena_printf(arena, "%d.%d.%d", cub / 100000, cub / 100 % 1000, cub % 100),
      .date = clock_date(arena),
      .l2_bytes = ladder->bench.l2_bytes};
  for (int i = 0; i < ladder->contenders.count; i++)
    ARRAY_PUSH(arena, results.series, ladder->contenders.items[i].series);
  return results;
}

bool ladder_measure(Arena *arena, BenchRequest request, Progress *progress, BenchResults *results,
                    Error *error) {
  if (!request.largest_n) request.largest_n = BENCH_LARGEST_N;
  Arena *host_memory = arena_new();
  Ladder ladder = {arena, request, .progress = progress};
  bool measured = testbed_open(host_memory, request.largest_n, &ladder.bench, error);
  for (BenchFamily family = 0; measured && family < BENCH_FAMILY_COUNT; family++)
    if (!request.families || request.families & 1U << family || family == BENCH_COPY)
      measured = measure_family(&ladder, family, error);
  if (measured) *results = results_of(&ladder);
  testbed_close(&ladder.bench);
  arena_free(host_memory);
  return measured;
}
