// The catalog's PTX on the interpreter, beside the recorder.
#include "base/random.h"
#include "base/text.h"
#include "catalog/interpret.h"
#include "running/cases.h"

enum { CASES_SAMPLED = 5, FEW_PROCESSORS = 3 };

// The recorder counts only what is done to a T. The interpreter also counts each try of a
// compare-and-swap, and arithmetic on any int that was loaded, such as a ticket or a position.
static bool counts_other_work(const Algorithm *algorithm) {
  return text_equal(algorithm->family, "runs") ||
         text_is_among(algorithm->name, "reduce-atomic scan-lookback merge");
}

static const Trace *interpret(Arena *arena, const char *algorithm, const char *flags) {
  RunOptions options = running_options(arena, algorithm, flags);
  RunResult result;
  Error error;
  if (!catalog_interpret(arena, &options, &(MachineOptions){.checks_all = true}, &result, &error))
    fail_msg("%s with %s: %s", algorithm, flags, error.message);
  return result.trace;
}

static void compare(const Algorithm *algorithm, const char *flags) {
  Arena *arena = arena_new();
  const Trace *recorded = running_analyse(arena, algorithm->name, flags)->trace;
  const Trace *interpreted = interpret(arena, algorithm->name, flags);
  Counters wanted = counters_of(recorded), got = counters_of(interpreted);
  assert_string_equal(running_text(&interpreted->output), running_text(&recorded->output));
  assert_string_equal(interpreted->sources.items[0].path, recorded->sources.items[0].path);
  assert_int_equal(got.launches, wanted.launches);
  assert_int_equal(got.barriers, wanted.barriers);
  for (int i = 0; i < interpreted->program->faults.count; i++)
    assert_true(interpreted->program->faults.items[i].is_warning);
  if (!counts_other_work(algorithm)) assert_int_equal(got.work, wanted.work);
  // The order of atomics sets the span.
  if (!counts_other_work(algorithm) && !algorithm->schedule_dependent) {
    assert_int_equal(got.span, wanted.span);
    assert_int_equal(counters_steps_on_p(interpreted, FEW_PROCESSORS),
                     counters_steps_on_p(recorded, FEW_PROCESSORS));
  }
  arena_free(arena);
}

static void agrees_with_the_recorder(void **state) {
  const Algorithm *algorithm = *state;
  compare(algorithm, "");
  CaseArray cases = cases_for(test_arena(), algorithm);
  Random random = {1};
  for (int i = 0; i < CASES_SAMPLED; i++) {
    const Case *run = &cases.items[random_below(&random, cases.count)];
    if (run->must_be_correct || !algorithm->schedule_dependent) compare(algorithm, run->flags);
  }
}

static void design_agrees_with_the_recorder(void **state) {
  compare(*state, "");
  compare(*state, "rows=40; cols=5; range=90; block=32");
}

static void a_dropped_barrier_is_a_race(void **state) {
  (void)state;
  const Trace *trace = interpret(test_arena(), "hillis-steele", "n=8; drop-barrier=2");
  assert_true(trace->program->faults.count > 0);
  assert_int_equal(trace->program->faults.items[0].kind, FINDING_RACE);
  assert_int_equal(trace->program->faults.items[0].lines[0].source, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_dropped_barrier_is_a_race)};
  return cmocka_run_group_tests(tests, NULL, NULL) +
         cases_test_each_algorithm("interpreted", agrees_with_the_recorder) +
         cases_test_each_runs_design("interpreted runs", design_agrees_with_the_recorder);
}
