// The longest-run designs on the CPU back end: against brute force, and what each costs and
// refuses.
#include "base/text.h"
#include "input/numbers.h"
#include "running/tables.h"
#include "trace/saved_run.h"

static const Analysis *analyse(const char *design, const char *flags) {
  return running_analyse(test_arena(), design, flags);
}

static Counters counted(const char *design, const char *flags) {
  const Analysis *analysis = analyse(design, arena_printf(test_arena(), "%s; counts-only", flags));
  assert_true(analysis->correct);
  return analysis->counters;
}

static bool row_has(const Numbers *table, int row, int value) {
  for (int i = table->row_starts[row]; i < table->row_starts[row + 1]; i++)
    if (table->values[i].i == value) return true;
  return false;
}

// Tries every number as the start of a run.
static const char *brute_force(const Numbers *table) {
  int best = 0, best_value = 0, best_row = 0;
  for (int row = 0; row < table->rows; row++) {
    for (int i = table->row_starts[row]; i < table->row_starts[row + 1]; i++) {
      int value = table->values[i].i, length = 0;
      while (row + length < table->rows && row_has(table, row + length, value)) length++;
      if (length < best || (length == best && value >= best_value)) continue;
      best = length;
      best_value = value;
      best_row = row;
    }
  }
  return best ? arena_printf(test_arena(), "%d %d %d", best, best_value, best_row) : "0";
}

static void check_table(Arena *arena, const Case *run, bool count_too) {
  const char *name = run->algorithm->name;
  const Analysis *drawn = running_analyse(arena, name, run->flags);
  const char *output = running_text(&drawn->trace->output);
  const char *expected = brute_force(&drawn->trace->input);
  if (!text_equal(output, expected))
    fail_msg("%s %s: %s, not %s", name, run->flags, output, expected);
  if (drawn->findings.count)
    fail_msg("%s %s: %s", name, run->flags, drawn->findings.items[0].message);
  assert_int_equal(ARRAY_LAST(drawn->steps).so_far.work, drawn->counters.work);
  int memory = running_options(arena, name, run->flags).budget;
  assert_true(!memory || drawn->counters.peak_bytes <= memory);
  if (!count_too) return;

  const Analysis *alone =
      running_analyse(arena, name, arena_printf(arena, "%s; counts-only", run->flags));
  assert_true(alone->correct);
  assert_int_equal(alone->counters.work, drawn->counters.work);
  assert_int_equal(alone->counters.span, drawn->counters.span);
}

static void check_known_answers(const char *design) {
  static const char *const answers[][2] = {
      {"1 2 3 4 / 2 3 4 5 / 4 5 6 8", "3 4 0"},
      {"1 2 3 / 2 3 4 / 4 5 6", "2 2 0"},
      {"9 / 9 / 3 / 3", "2 3 2"},
      {"5 / 5 / / 5 / 5", "2 5 0"},
      {"-4 -4 -4 / -7 / -7 -7 -4", "2 -7 1"},
      {"/ /", "0"},
  };
  for (int i = 0; i < COUNT_OF(answers); i++) {
    const char *flags = arena_printf(test_arena(), "input=%s", answers[i][0]);
    assert_string_equal(running_text(&analyse(design, flags)->trace->output), answers[i][1]);
  }
}

static void agrees_with_brute_force(void **state) {
  const Algorithm *design = *state;
  check_known_answers(design->name);
  Arena *arena = arena_new();
  CaseArray cases = tables_for(test_arena(), design);
  for (int i = 0; i < cases.count; i++) {
    check_table(arena, &cases.items[i], i % 5 == 0);
    arena_clear(arena);
  }
  arena_free(arena);
  counted(design->name, "rows=40; cols=1500");
  counted(design->name, "rows=2500; cols=3; range=4");
}

static void the_winning_run_is_marked_and_saved(void **state) {
  (void)state;
  const Analysis *analysis = analyse("runs-chunked", "");
  assert_contains(ARRAY_LAST(analysis->steps).caption, "length 3: the value 4, in rows 0 to 2.");
  Trace *opened;
  Error error;
  assert_true(saved_run_decode(test_arena(), saved_run_encode(test_arena(), analysis->trace), "run",
                               &opened, &error));
  assert_string_equal(opened->conclusion, analysis->trace->conclusion);
  Text cells = {.arena = test_arena()};
  for (int i = 0; i < opened->marked.count; i++) {
    Cell cell = opened->marked.items[i];
    text_printf(&cells, "%s[%d] ", opened->buffers.items[cell.buffer].name, cell.index);
  }
  assert_string_equal(text_string(&cells), "piece0[3] piece0[6] piece1[0] ");
}

static const char *shape_of(const char *flags) {
  const Numbers *table = &analyse("runs-join", flags)->trace->input;
  return arena_printf(test_arena(), "%d in %d", table->count, table->rows);
}

static void tables_are_generated_in_any_shape(void **state) {
  (void)state;
  assert_string_equal(shape_of("n=64"), "64 in 8");
  assert_string_equal(shape_of("n=13"), "13 in 4");
  assert_string_equal(shape_of("n=64; cols=4"), "64 in 16");
  assert_string_equal(shape_of("n=64; rows=2"), "64 in 2");
  assert_string_equal(shape_of("rows=3; cols=5"), "15 in 3");
  assert_string_equal(shape_of("rows=3; input=1 / 2"), "2 in 2");
  const char *flags = "rows=5; cols=6; range=50; seed=3";
  assert_string_equal(numbers_text(test_arena(), &analyse("runs-table", flags)->trace->input),
                      numbers_text(test_arena(), &analyse("runs-sort", flags)->trace->input));
}

static void the_shape_picks_the_design(void **state) {
  (void)state;
  const char *sparse = "rows=256; cols=2; range=8192", *tall = "rows=4096; cols=4";
  assert_true(counted("runs-summary", sparse).work * 8 < counted("runs-per-value", sparse).work);
  assert_true(counted("runs-join", sparse).work * 100 < counted("runs-table", sparse).work);
  assert_true(counted("runs-per-value", sparse).peak_bytes * 50 <
              counted("runs-table", sparse).peak_bytes);
  assert_true(counted("runs-sort", tall).span * 20 < counted("runs-table", tall).span);
  assert_in_range(counted("runs-chunked", "rows=4096; cols=4; budget=8K").peak_bytes, 8000, 8192);
}

static void only_a_small_table_stays_in_shared_memory(void **state) {
  (void)state;
  assert_string_equal(analyse("runs-table", "")->trace->launches.items[0].kernel, "table_in_block");
  assert_string_equal(
      analyse("runs-table", "rows=9; cols=3; range=999")->trace->launches.items[0].kernel,
      "table_scatter");
  assert_string_equal(running_row(analyse("runs-table", "input=0 1 / 1"), "has", 1), "1 1 0 1");
  assert_string_equal(
      running_row(analyse("runs-table", "input=0 1 / 1; order=column-major"), "has", 1), "1 0 1 1");
}

static void bad_tables_are_refused_with_their_place(void **state) {
  (void)state;
  assert_contains(running_refusal("runs-sort", "input=1 2 / 3 5 4"),
                  "row 1 is not sorted: 4 at position 2 comes after 5");
  assert_contains(running_refusal("runs-join", "input=1 / 2 2.5"), "row 1: 2.5 at position 1");
  assert_contains(running_refusal("runs-join", "n=8; type=f32"), "32-bit integers");
  assert_contains(running_refusal("runs-join", "n=8; rows=3; cols=3"), "two of the three");
  assert_contains(running_refusal("runs-sort", "rows=1000000; cols=1000000; counts-only"),
                  "not 1000000000000");
  assert_contains(running_refusal("runs-chunked", "budget=100"), "needs --budget 168 or more");
  assert_contains(running_refusal("runs-per-value", "items=9"), "at most 8");
  assert_contains(running_refusal("runs-sort", "budget=1K"), "does not apply");
}

static void a_wide_range_names_a_design_that_copes(void **state) {
  (void)state;
  static const char *const designs[] = {"runs-table", "runs-chunked", "runs-per-value",
                                        "runs-summary"};
  const char *flags = "input=-2147483648 2147483647 / 2147483647";
  for (int i = 0; i < COUNT_OF(designs); i++) {
    assert_contains(running_refusal(designs[i], flags), "need 4,294,967,296; runs-sort takes any");
    assert_contains(running_refusal(designs[i], "input=0 9999"), "--counts-only takes more");
  }
  assert_string_equal(running_text(&analyse("runs-sort", flags)->trace->output), "2 2147483647 0");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_winning_run_is_marked_and_saved),
      cmocka_unit_test(tables_are_generated_in_any_shape),
      cmocka_unit_test(the_shape_picks_the_design),
      cmocka_unit_test(only_a_small_table_stays_in_shared_memory),
      cmocka_unit_test(bad_tables_are_refused_with_their_place),
      cmocka_unit_test(a_wide_range_names_a_design_that_copes),
  };
  int failures = cases_test_each_runs_design("runs", agrees_with_brute_force);
  return failures + cmocka_run_group_tests(tests, NULL, NULL);
}
