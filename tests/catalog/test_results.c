// Answers worked out on paper, and refusals.
#include "running/running.h"
#include "trace/replay.h"

static void expect(const char *algorithm, const char *flags, const char *output) {
  const Analysis *analysis = running_analyse(test_arena(), algorithm, flags);
  assert_string_equal(running_text(&analysis->trace->output), output);
  assert_true(analysis->correct);
}

static void known_answers(void **state) {
  (void)state;
  expect("blelloch", "input=3 1 7 0 4; inclusive", "3 4 11 11 15");
  expect("hillis-steele", "input=3 1 7; exclusive; op=max", "-2147483648 3 3");
  expect("scan-serial", "input=9 1 2; op=sub", "9 8 6");
  expect("sklansky", "input=0 4 0 0 2 0; op=last", "0 4 4 4 2 2");
  expect("scan-segmented", "input=1 2 3 4 5; with=1 0 1 0 0", "1 3 3 7 12");
  expect("scan-segmented", "input=1 2 3 4 5; with=0 0 1 0 0; exclusive", "0 1 0 3 7");
  expect("reduce-interleaved", "input=0.5 0.25 2", "2.75");
  expect("dot", "input=1 2 3; with=4 5 0.5", "15.5");
  expect("matmul", "input=1 2 / 3 4; with=5 6 / 7 8", "19 22 43 50");
  expect("matmul-tiled", "input=1 2 3 / 4 5 6; with=1 / 2 / 0.5; tile=2", "6.5 17");
  expect("transpose", "input=1 2 3 / 4 5 6", "1 4 2 5 3 6");
  expect("transpose-tiled", "input=1 2 3 / 4 5 6; tile=2", "1 4 2 5 3 6");
  expect("transpose-padded", "input=1 2 / 3 4 / 5 6; tile=32", "1 3 5 2 4 6");
  expect("convolution", "input=1 2 3 / 4 5 6; with=1 10 100", "210 321 32 540 654 65");
  expect("convolution-tiled", "input=1 2 / 3 4 / 5 6; with=1 / 10 / 100; tile=2",
         "310 420 531 642 53 64");
  expect("map", "input=-3 4", "9 16");
  expect("stencil", "input=2 8 4 0", "5 3 4 2");
  expect("gather", "input=1.5 2.5 3.5; with=2 2 0 1", "3.5 3.5 1.5 2.5");
  expect("scatter", "input=7 8; with=3 0", "8 null null 7");
  expect("scatter-add", "input=1 2 3 4", "3 6 9 7");
  expect("histogram", "input=2 0 2; bins=4", "1 0 2 0");
  expect("histogram-private", "input=2 0 2 2 3; bins=5; block=2", "1 0 3 1 0");
  expect("bitonic-sort", "input=3 -1 2147483647 3 0", "-1 0 3 3 2147483647");
  expect("merge", "input=1 4 4 9; with=0.5 4 10; items=2", "0.5 1 4 4 4 9 10");
  expect("merge", "input=7; with=1 2 3 4 5; items=1; block=4", "1 2 3 4 5 7");
  expect("softmax", "input=1000 1000 -1000 1000 1000", "0.25 0.25 0 0.25 0.25");
  expect("softmax", "input=0 1", "0.26894143 0.7310586");
  expect("pack", "input=3 -1 4 0; keep=odd", "3 -1");
  expect("pack", "input=3 -1 4 0; with=0 0 1 1", "4 0");
  expect("pack", "input=2 4; keep=odd", "");
  expect("rank-sort", "input=3 1.5 3 -2", "-2 1.5 3 3");
  expect("radix-sort", "input=2147483647 -1 0 -2147483648 5", "-2147483648 -1 0 5 2147483647");
}

static void every_example_is_correct(void **state) {
  (void)state;
  for (int i = 0; i < catalog_count(); i++) {
    const Analysis *analysis = running_analyse(test_arena(), catalog_at(i)->name, "");
    assert_true(analysis->correct);
    assert_int_equal(analysis->findings.count, 0);
  }
}

static void limits_name_what_does_that_size(void **state) {
  (void)state;
  assert_contains(running_refusal("blelloch", "n=1025"),
                  "at most 1024 numbers, not 1025; blelloch-global");
  assert_contains(running_refusal("blelloch", "n=100000"), "blelloch-global with --counts-only");
  assert_contains(running_refusal("scan-tiled", "n=4097"), "--counts-only goes up to 1,048,576");
  assert_contains(running_refusal("scan-tiled", "n=2^30; counts-only"), "16,777,216 on a GPU");
}

static void bad_inputs_are_named_with_their_place(void **state) {
  (void)state;
  assert_contains(running_refusal("gather", "input=1 2 3; with=0 3"), "3 at position 1 is outside");
  assert_contains(running_refusal("scatter", "input=1 2; with=0 -1"), "-1 at position 1");
  assert_contains(running_refusal("scatter", "input=1 2; with=0"), "--with has 1");
  assert_contains(running_refusal("pack", "input=1 2; with=0 2"), "not a flag");
  assert_contains(running_refusal("histogram", "input=1 9; bins=4"), "9 at position 1");
  assert_contains(running_refusal("radix-sort", "input=1 2.5"), "2.5 at position 1");
  assert_contains(running_refusal("matmul", "input=1 2 / 3"), "row 1 has 1 number");
  assert_contains(running_refusal("matmul", "input=1 2; with=1 2"), "needs 2 rows");
  assert_contains(running_refusal("transpose", "input=1 2 / 3"), "row 1 has 1 number");
  assert_contains(running_refusal("convolution", "with=1 2 / 3 4"),
                  "2 × 2, and a filter needs odd");
  assert_contains(running_refusal("merge", "input=1 2; with=3 1"),
                  "--with: 1 at position 1 is below");
  assert_contains(running_refusal("histogram-private", "bins=5000; counts-only"),
                  "room for 4096 bins");
  assert_contains(running_refusal("reduce-sequential", "block=6"), "power of two");
  assert_contains(running_refusal("map", "with=1"), "--with does not apply to map");
  assert_contains(running_refusal("blelloch", "drop-barrier=5"), "has 4 __syncthreads()");
  assert_contains(running_refusal("belloch", ""), "did you mean blelloch?");
}

static void an_option_with_no_effect_gets_a_notice(void **state) {
  (void)state;
  RunOptions options = running_options(test_arena(), "reduce-serial", "exclusive; block=4; op=max");
  RunResult result;
  assert_true(catalog_run(test_arena(), &options, NULL, &result, &(Error){0}));
  assert_string_equal(running_text(&result.trace->output), "8");
  assert_string_equal(result.trace->run.result, "reduction");
  assert_contains(result.notice,
                  "--exclusive has no effect on reduce-serial; --block has no effect");
}

static void a_comparison_gives_both_sides_the_example_that_tells(void **state) {
  (void)state;
  static const char *const NAMES[][2] = {
      {"matmul", "matmul-tiled"}, {"matmul-tiled", "matmul"}, {"histogram", "histogram-private"}};
  for (int i = 0; i < COUNT_OF(NAMES); i++) {
    RunOptions pair[2];
    RunResult results[2];
    const Algorithm *both[] = {catalog_find(NAMES[i][0], &(Error){0}),
                               catalog_find(NAMES[i][1], &(Error){0})};
    assert_true(catalog_match(test_arena(), &(RunOptions){0}, both, 2, pair, &(Error){0}));
    for (int side = 0; side < 2; side++)
      assert_true(catalog_run(test_arena(), &pair[side], NULL, &results[side], &(Error){0}));
    assert_string_equal(running_text(&results[0].trace->output),
                        running_text(&results[1].trace->output));
    assert_true(results[0].trace->input.count >= 12);
  }
}

static void the_replay_check_notices_a_false_record(void **state) {
  (void)state;
  const Trace *trace = running_analyse(test_arena(), "blelloch", "")->trace;
  Error error;
  assert_true(replay_matches(trace, &error));
  Event *store = trace->events.items;
  while (store->kind != EVENT_STORE || store->interval != 2) store++;
  store->bits++;
  assert_false(replay_matches(trace, &error));
  assert_contains(error.message, "s[3] held 11, not 12");
}

static void a_cancelled_run_stops(void **state) {
  (void)state;
  Progress progress = {0};
  progress_cancel(&progress);
  RunOptions options = running_options(test_arena(), "scan-tiled", "n=65536; counts-only");
  RunResult result;
  Error error;
  assert_false(catalog_run(test_arena(), &options, &progress, &result, &error));
  assert_int_equal(error.kind, ERROR_CANCELLED);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(known_answers),
      cmocka_unit_test(every_example_is_correct),
      cmocka_unit_test(limits_name_what_does_that_size),
      cmocka_unit_test(bad_inputs_are_named_with_their_place),
      cmocka_unit_test(an_option_with_no_effect_gets_a_notice),
      cmocka_unit_test(a_comparison_gives_both_sides_the_example_that_tells),
      cmocka_unit_test(the_replay_check_notices_a_false_record),
      cmocka_unit_test(a_cancelled_run_stops),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
