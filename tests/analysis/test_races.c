// Dropped barriers and schedules, on the catalog's kernels.
#include "base/text.h"
#include "running/running.h"
#include "trace/source.h"

static int count_of(const Analysis *analysis, FindingKind kind) {
  int count = 0;
  for (int i = 0; i < analysis->findings.count; i++)
    count += analysis->findings.items[i].kind == kind;
  return count;
}

static void a_dropped_barrier_is_one_race_and_a_wrong_answer(void **state) {
  (void)state;
  const char *const names[] = {"reduce-sequential", "reduce-interleaved", "hillis-steele",
                               "blelloch"};
  for (int i = 0; i < COUNT_OF(names); i++) {
    const Analysis *analysis = running_analyse(test_arena(), names[i], "n=16; drop-barrier=2");
    assert_int_equal(analysis->findings.count, 2);
    assert_int_equal(analysis->findings.items[0].kind, FINDING_RACE);
    assert_int_equal(analysis->findings.items[1].kind, FINDING_WRONG_RESULT);
    assert_int_not_equal(analysis->trace->run.schedule, SCHEDULE_DEFAULT);
  }
}

static void a_right_answer_still_races(void **state) {
  (void)state;
  const Analysis *analysis =
      running_analyse(test_arena(), "reduce-sequential", "n=8; drop-barrier=2; schedule=reverse");
  assert_true(analysis->correct);
  assert_int_equal(analysis->findings.count, 1);
  const Finding *race = &analysis->findings.items[0];
  const Event *events = analysis->trace->events.items;
  assert_int_equal(race->kind, FINDING_RACE);
  assert_int_not_equal(events[race->event].thread, events[race->other_event].thread);
  assert_int_equal(events[race->other_event].index, race->cell.index);
  assert_contains(race->message, "no barrier between them");
}

static void a_scatter_collision_is_no_race(void **state) {
  (void)state;
  const Analysis *analysis = running_analyse(test_arena(), "scatter", "input=5 6 7; with=1 1 0");
  assert_int_equal(analysis->findings.count, 1);
  assert_int_equal(analysis->findings.items[0].kind, FINDING_SCATTER_COLLISION);
}

static void check_schedule(Arena *arena, const Algorithm *algorithm, const char *schedule) {
  const char *flags = arena_printf(arena, "n=70; schedule=%s", schedule);
  const Analysis *whole = running_analyse(arena, algorithm->name, flags);
  if (whole->findings.count)
    fail_msg("%s %s: %s", algorithm->name, flags, whole->findings.items[0].message);

  int barriers = source_barrier_lines(arena, whole->trace->sources.items[0].text).count;
  // Look-back's first barrier guards its ticket, a plain int that is not recorded.
  int first = text_equal(algorithm->name, "scan-lookback") ? 2 : 1;
  for (int barrier = first; barrier <= barriers; barrier++) {
    const Analysis *broken = running_analyse(
        arena, algorithm->name, arena_printf(arena, "%s; drop-barrier=%d", flags, barrier));
    if (!broken->correct && !count_of(broken, FINDING_RACE))
      fail_msg("%s %s without barrier %d is wrong with no race", algorithm->name, flags, barrier);
  }
}

static void only_a_race_lets_the_schedule_change_the_answer(void **state) {
  (void)state;
  Arena *arena = arena_new();
  for (int i = 0; i < catalog_count(); i++) {
    for (Schedule schedule = SCHEDULE_FORWARD; schedule <= SCHEDULE_RANDOM; schedule++)
      check_schedule(arena, catalog_at(i), SCHEDULE_NAMES[schedule]);
    arena_clear(arena);
  }
  arena_free(arena);
}

static void a_random_schedule_follows_its_seed(void **state) {
  (void)state;
  const char *outputs[3];
  for (int i = 0; i < COUNT_OF(outputs); i++) {
    const char *flags =
        arena_printf(test_arena(), "n=64; drop-barrier=2; schedule-seed=%d", 1 + i / 2);
    outputs[i] = running_text(&running_analyse(test_arena(), "blelloch", flags)->trace->output);
  }
  assert_string_equal(outputs[0], outputs[1]);
  assert_string_not_equal(outputs[0], outputs[2]);
  assert_contains(running_refusal("blelloch", "schedule=random; backend=cuda"), "CPU back end");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_dropped_barrier_is_one_race_and_a_wrong_answer),
      cmocka_unit_test(a_right_answer_still_races),
      cmocka_unit_test(a_scatter_collision_is_no_race),
      cmocka_unit_test(only_a_race_lets_the_schedule_change_the_answer),
      cmocka_unit_test(a_random_schedule_follows_its_seed),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
