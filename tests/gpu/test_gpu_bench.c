// Every ladder at small sizes, and a user's own function on those that take one.
#include "bench/bench.h"
#include "programs/programs.h"
#include "running/backends.h"

enum { LARGEST_N = 1 << 12 };

static bool time_own(BenchFamily family, BenchResults *results, Error *error) {
  const char *path = programs_path(test_arena(), "../../gpu/fixtures/own-ladders.cu");
  return bench_run(test_arena(), (BenchRequest){LARGEST_N, 1U << family, path}, NULL, results,
                   error);
}

static void every_rung_is_verified_and_timed(void **state) {
  (void)state;
  BenchResults results;
  Error error;
  if (!bench_run(test_arena(), (BenchRequest){.largest_n = LARGEST_N}, NULL, &results, &error))
    fail_msg("%s", error.message);
  for (BenchFamily family = 0; family < BENCH_COPY; family++)
    assert_non_null(bench_find_point(bench_find_kind(&results, family, BENCH_TUNED), LARGEST_N));
  assert_true(bench_find_point(bench_find_series(&results, "histogram"), LARGEST_N)->all_equal_ms >
              0);
}

static void a_users_function_is_timed_only_if_it_is_right(void **state) {
  (void)state;
  static const BenchFamily RIGHT[] = {BENCH_REDUCE, BENCH_TRANSPOSE, BENCH_PRODUCT};
  BenchResults results;
  Error error;
  for (int i = 0; i < COUNT_OF(RIGHT); i++) {
    if (!time_own(RIGHT[i], &results, &error)) fail_msg("%s", error.message);
    assert_non_null(bench_find_point(bench_find_kind(&results, RIGHT[i], BENCH_OWN), LARGEST_N));
  }
  assert_false(time_own(BENCH_SCAN, &results, &error));
  assert_int_equal(error.kind, ERROR_INPUT);
  assert_contains(error.message, "your-scan at n = 99631: output 256 differs");
}

int main(void) {
  if (!backends_have_gpu()) return EXIT_SKIPPED;
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_rung_is_verified_and_timed),
      cmocka_unit_test(a_users_function_is_timed_only_if_it_is_right),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
