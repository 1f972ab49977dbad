#include "base/text.h"
#include "bench/bench.h"
#include "catalog/catalog.h"
#include "support/testing.h"

static BenchResults recorded(void) {
  BenchResults results;
  Error error;
  if (!bench_recorded(test_arena(), &results, &error)) fail_msg("%s", error.message);
  return results;
}

static void recorded_results_are_labelled_and_whole(void **state) {
  (void)state;
  BenchResults results = recorded();
  assert_contains(bench_label(test_arena(), &results), "Recorded on NVIDIA H100");
  for (BenchFamily family = BENCH_REDUCE; family <= BENCH_PACK; family++)
    for (BenchKind kind = BENCH_TUNED; kind <= BENCH_CPU_LOOP; kind++)
      for (int n = BENCH_SMALLEST_N; n <= BENCH_FAMILIES[family].largest_n; n *= 2)
        assert_non_null(bench_find_point(bench_find_kind(&results, family, kind), n));
  for (BenchFamily family = BENCH_REDUCE; family < BENCH_COPY; family++) {
    int largest = BENCH_FAMILIES[family].largest_n;
    assert_non_null(bench_find_point(bench_find_kind(&results, family, BENCH_TUNED), largest));
    assert_non_null(bench_find_point(bench_find_kind(&results, family, BENCH_CPU_LOOP), 1 << 20));
    assert_true(family == BENCH_TRANSPOSE ||
                bench_find_point(bench_find_vendor(&results, family), largest));
    assert_true(family == BENCH_SORT || family == BENCH_PRODUCT ||
                bench_find_copy(&results, family, largest));
  }
  // A new algorithm need not have been timed, but what was timed must still be there.
  for (int i = 0; i < results.series.count; i++)
    if (results.series.items[i].kind == BENCH_CATALOG)
      assert_non_null(catalog_find(results.series.items[i].name, &(Error){0}));
}

static void json_reads_back(void **state) {
  (void)state;
  BenchResults first = recorded(), second;
  Error error;
  const char *text = bench_to_json(test_arena(), &first);
  assert_true(bench_from_json(test_arena(), text, &second, &error));
  assert_string_equal(bench_to_json(test_arena(), &second), text);
  assert_false(bench_from_json(test_arena(), "{\"format\": 2}", &second, &error));
  assert_contains(error.message, "format 1");
  assert_false(bench_from_json(test_arena(), "{\"format\": 1}", &second, &error));
  assert_contains(error.message, "device");
}

static void the_first_releases_timings_still_load(void **state) {
  (void)state;
  BenchResults old;
  Error error;
  if (!bench_load(test_arena(), UPSWEEP_SOURCE_DIR "/tests/bench/fixtures/release-0.1.0.json", &old,
                  &error))
    fail_msg("%s", error.message);
  assert_non_null(bench_find_point(bench_find_series(&old, "tuned-pack"), 1 << 28));
  assert_null(bench_find_kind(&old, BENCH_SORT, BENCH_TUNED));
}

static void a_plan_can_be_sketched_past_its_limit(void **state) {
  (void)state;
  RunOptions options = {.n = 1 << 28, .block = 256};
  Sketch sketch =
      catalog_sketch(test_arena(), catalog_find("reduce-strided", &(Error){0}), &options, 0);
  assert_int_equal(sketch.launches.count, 4);
  assert_int_equal(sketch.launches.items[0].grid.x, 1 << 20);
  assert_int_equal(sketch.launches.items[3].block.x, 16);
  assert_int_equal(sketch.buffers[sketch.launches.items[3].arguments[1]].role, ROLE_OUTPUT);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(recorded_results_are_labelled_and_whole),
      cmocka_unit_test(json_reads_back),
      cmocka_unit_test(the_first_releases_timings_still_load),
      cmocka_unit_test(a_plan_can_be_sketched_past_its_limit),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
