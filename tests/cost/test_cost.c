// Measuring, ranking, the options and the textbook's formulas.
#include <math.h>
#include <pthread.h>
#include <sched.h>

#include "analysis/counters.h"
#include "cost/growth.h"
#include "cost/textbook.h"
#include "costs.h"

static const char *winner_of(const char *settings) {
  CostQuery query = measured(settings);
  CostRanking ranking = cost_query_ranking(&query, cost_query_marked(&query));
  assert_false(ranking.pending);
  return ranking.winners == 1 ? query.options.algorithms[ranking.order[0]]->name : "a tie";
}

static void the_scans_rank_as_the_course_says(void **state) {
  (void)state;
  assert_string_equal(winner_of("plot=bars n=512 processors=512"), "hillis-steele-global");
  assert_string_equal(winner_of("plot=bars n=2^14 processors=512"), "blelloch-global");
  assert_string_equal(winner_of("plot=bars n=2^14 processors=1"), "scan-serial");
  assert_string_equal(winner_of("plot=bars n=2"), "a tie");
}

static void a_sample_agrees_with_a_traced_run_of_every_algorithm(void **state) {
  (void)state;
  Arena *arena = arena_new();
  for (int i = 0; i < catalog_count(); i++, arena_clear(arena)) {
    const char *name = catalog_at(i)->name;
    CostQuery query = measured(arena_printf(arena, "algorithms=%s plot=p n=64 processors=4", name));
    const CostSample *sample = cost_query_sample(&query, 0, cost_query_marked(&query));
    RunOptions options = {name, .n = 64, .threads = sample->run.threads, .backend = BACKEND_CPU};
    RunResult result;
    assert_true(catalog_run(arena, &options, NULL, &result, &(Error){0}));
    Counters counters = counters_of(result.trace);
    assert_true(sample->correct);
    assert_int_equal(cost_sample_value(sample, COST_WORK, 1), counters.work);
    assert_int_equal(cost_sample_value(sample, COST_SPAN, 1), counters.span);
    assert_int_equal(cost_sample_value(sample, COST_BARRIERS, 1), counters.barriers);
    assert_int_equal(cost_sample_value(sample, COST_LAUNCHES, 1), counters.launches);
    assert_int_equal(cost_sample_value(sample, COST_MEMORY, 1), counters.peak_bytes);
    for (int processors = 1; processors < 100; processors += 3)
      assert_int_equal(cost_sample_value(sample, COST_STEPS, processors),
                       counters_steps_on_p(result.trace, processors));
  }
  arena_free(arena);
}

static void a_long_chain_is_kept_small(void **state) {
  (void)state;
  CostQuery query = measured("algorithms=scan-serial plot=bars n=5000");
  const CostSample *sample = cost_query_sample(&query, 0, cost_query_marked(&query));
  assert_int_equal(sample->span, 4999);
  assert_int_equal(sample->tallies.count, 1);
}

static void an_algorithm_with_threads_runs_with_p_of_them(void **state) {
  (void)state;
  CostQuery query = measured("algorithms=reduce-cascade,reduce-rounds plot=p n=1024 metric=span");
  CostPlace place = {1024, 32, COST_SQUARE};
  assert_int_equal(cost_query_sample(&query, 0, place)->run.threads, 32);
  assert_in_range(cost_query_value(&query, 0, place), 35, 37);
  assert_in_range(cost_query_value(&query, 1, place), 185, 195);
  assert_int_equal(cost_query_run(&query, 0, (CostPlace){4096, 4096, COST_SQUARE}).threads, 1024);
}

static void limits_refusals_and_settings_are_told_apart(void **state) {
  (void)state;
  CostQuery query = measured("algorithms=blelloch,map max-n=2048");
  CostPlace past = {2048, 1, COST_SQUARE};
  assert_int_equal(query.options.n, 1024);
  assert_true(cost_query_past_limit(&query, 0, past));
  assert_int_equal(cost_query_ranking(&query, past).count, 1);
  assert_false(cost_query_ranking(&query, past).pending);

  query = measured("algorithms=runs-table,runs-sort plot=p n=256 range=2000000000");
  assert_non_null(cost_query_sample(&query, 0, cost_query_marked(&query))->refusal);
  assert_true(isnan(cost_query_value(&query, 0, cost_query_marked(&query))));
  assert_true(cost_query_sample(&query, 1, cost_query_marked(&query))->correct);
  query = measured("algorithms=runs-table plot=p n=256");
  assert_null(cost_query_sample(&query, 0, cost_query_marked(&query))->refusal);
}

static void tables_take_each_shape(void **state) {
  (void)state;
  static const int SIDES[][2] = {{8, 8}, {128, 8}, {8, 128}, {32, 32}};
  CostQuery query = measured("algorithms=runs-join plot=bars n=1024");
  CostPlaces places = cost_query_places(test_arena(), &query);
  assert_int_equal(places.count, COUNT_OF(SIDES));
  for (int i = 0; i < COUNT_OF(SIDES); i++) {
    const CostSample *sample = cost_query_sample(&query, 0, places.items[i]);
    assert_int_equal(sample->run.rows, SIDES[i][0]);
    assert_int_equal(sample->run.cols, SIDES[i][1]);
    assert_true(sample->peak_bytes >= 4LL * places.items[i].n);
  }
}

static void growth_comes_from_the_measurements(void **state) {
  (void)state;
  CostQuery query = measured("algorithms=map,rank-sort metric=work max-n=1024");
  assert_float_equal(cost_growth_at(cost_growth(&query, 0), 1e6), 1e6, 1);
  assert_float_equal(cost_growth(&query, 1).exponent, 2, 0.02);
  query = measured("algorithms=map max-n=64");
  assert_false(cost_growth(&query, 0).known);
}

typedef struct {
  CostCache *cache;
  CostOptions options;
  Progress progress;
  Error error;
} Work;

static void *work_on(void *data) {
  Work *work = data;
  cost_measure(work->cache, &work->options, &work->progress, &work->error);
  return NULL;
}

static void small_sizes_arrive_first_and_outlast_a_cancellation(void **state) {
  (void)state;
  Work work = {.cache = cost_cache_new(), .options = cost_options_of("")};
  CostQuery query = cost_query(work.cache, &work.options);
  pthread_t worker;
  assert_int_equal(pthread_create(&worker, NULL, work_on, &work), 0);
  while (cost_query_ranking(&query, (CostPlace){256, 1, COST_SQUARE}).pending) sched_yield();
  progress_cancel(&work.progress);
  pthread_join(worker, NULL);
  assert_int_equal(work.error.kind, ERROR_CANCELLED);
  assert_true(cost_query_missing(&query) > 0);

  int count = cost_cache_count(work.cache);
  Progress progress = {0};
  CostOptions smaller = cost_options_of("max-n=256 processors=3");
  assert_true(cost_measure(work.cache, &smaller, &progress, &work.error));
  assert_int_equal(cost_cache_count(work.cache), count);
  assert_true(progress_fraction(&progress) == 1);
  cost_cache_free(work.cache);
}

static void formulas_are_read_as_written(void **state) {
  (void)state;
  assert_true(textbook_evaluate("n log n − n + 1", 8, 1) == 17);
  assert_true(textbook_evaluate("2(n − 1)/P + 2 log n", 8, 2) == 13);
  assert_true(textbook_evaluate("(n/P) log P", 1024, 32) == 160);
  assert_true(textbook_evaluate("2n(n − 1)", 4, 1) == 24);
  static const char *const FAULTY[] = {"", "n +", "(n", "n)", "m", "n ^ 2", "log"};
  for (int i = 0; i < COUNT_OF(FAULTY); i++) assert_true(isnan(textbook_evaluate(FAULTY[i], 8, 2)));
}

static void every_formula_is_read_and_bounds_its_steps(void **state) {
  (void)state;
  for (int i = 0; i < catalog_count(); i++) {
    const Algorithm *algorithm = catalog_at(i);
    for (CostMetric metric = 0; metric < COST_METRIC_COUNT; metric++) {
      const char *formula = textbook_formula(test_arena(), algorithm, metric);
      if (formula && !(textbook_evaluate(formula, 64, 4) > 0)) fail_msg("%s", formula);
    }
    const char *bound = textbook_formula(test_arena(), algorithm, COST_STEPS);
    if (!bound || algorithm->takes & TAKES_THREADS) continue;
    CostQuery query = measured(
        arena_printf(test_arena(), "algorithms=%s plot=p n=64 processors=4", algorithm->name));
    assert_true(cost_query_value(&query, 0, cost_query_marked(&query)) <=
                textbook_evaluate(bound, 64, 4));
  }
}

static void assert_refused(const char *settings, const char *name, const char *value,
                           const char *message) {
  CostOptions options = cost_options_of(settings);
  Error error = {0};
  assert_false(cost_set(&options, name, value, &error) && cost_options_check(&options, &error));
  assert_int_equal(error.kind, ERROR_INPUT);
  assert_contains(error.message, message);
}

static void bad_options_are_explained(void **state) {
  (void)state;
  assert_refused("", "metric", "time", "steps, work, span, barriers, launches or memory");
  assert_refused("", "algorithms", "blelock", "did you mean blelloch");
  assert_refused("", "algorithms", " , ", "at least one");
  assert_refused("", "algorithms", "map dot pack gather scatter stencil histogram fold runs",
                 "room for 8");
  assert_refused("", "n", "1", "from 2 to 2^24");
  assert_refused("", "processors", "unlimited", "--metric span");
  assert_refused("", "range", "4", "applies to none");
  assert_refused("", "shape", "tall", "applies to none");
  assert_refused("plot=map", "metric", "work", "does not apply");
  assert_refused("max-n=64", "n", "128", "past --max-n 64");
  assert_refused("algorithms=blelloch", "n", "2048", "blelloch-global goes further");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_scans_rank_as_the_course_says),
      cmocka_unit_test(a_sample_agrees_with_a_traced_run_of_every_algorithm),
      cmocka_unit_test(a_long_chain_is_kept_small),
      cmocka_unit_test(an_algorithm_with_threads_runs_with_p_of_them),
      cmocka_unit_test(limits_refusals_and_settings_are_told_apart),
      cmocka_unit_test(tables_take_each_shape),
      cmocka_unit_test(growth_comes_from_the_measurements),
      cmocka_unit_test(small_sizes_arrive_first_and_outlast_a_cancellation),
      cmocka_unit_test(formulas_are_read_as_written),
      cmocka_unit_test(every_formula_is_read_and_bounds_its_steps),
      cmocka_unit_test(bad_options_are_explained),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
