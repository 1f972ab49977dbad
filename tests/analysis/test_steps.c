#include <string.h>

#include "analysis/describe.h"
#include "analysis/lineage.h"
#include "base/text.h"
#include "catalog/catalog.h"
#include "running/running.h"

static const Analysis *analyse(const char *algorithm, const char *flags) {
  return running_analyse(test_arena(), algorithm, flags);
}

// In the step's first row.
static int write_at(const Analysis *analysis, int step, int index) {
  int buffer = analysis->rows.items[analysis->steps.items[step].first_row].buffer;
  return analysis_write_at(analysis, (Cell){buffer, index}, step);
}

static const char *source_line(const Analysis *analysis, int line) {
  const char *text = analysis->trace->sources.items[0].text;
  while (--line) text += strcspn(text, "\n") + 1;
  return arena_strndup(test_arena(), text, strcspn(text, "\n"));
}

static void blelloch_has_the_rows_of_the_papers_example(void **state) {
  (void)state;
  const char *const rows[] = {"3 1 7 0 4 1 6 3",   "3 4 7 7 4 5 6 9",     "3 4 7 11 4 5 6 14",
                              "3 4 7 11 4 5 6 25", "3 4 7 11 4 5 6 0",    "3 4 7 0 4 5 6 11",
                              "3 0 7 4 4 11 6 16", "0 3 4 11 11 15 16 22"};
  const Analysis *analysis = analyse("blelloch", "input=3 1 7 0 4 1 6 3");
  assert_int_equal(analysis->steps.count, 8);
  for (int step = 0; step < 8; step++) {
    assert_string_equal(running_row(analysis, "s", step), rows[step]);
    assert_int_equal(analysis->steps.items[step].so_far.barriers, step + 1);
  }
  assert_string_equal(running_row(analysis, "out", 7), rows[7]);
  assert_int_not_equal(ARRAY_LAST(analysis->rows).echo_of, -1);
}

static void a_step_knows_its_phase_lines_and_threads(void **state) {
  (void)state;
  const Analysis *analysis = analyse("blelloch", "");
  const Step *step = &analysis->steps.items[6];
  assert_string_equal(step->phase, "down-sweep");
  assert_string_equal(step->detail, "stride 2");
  assert_int_equal(step->so_far.work, 10);
  assert_int_equal(step->so_far.span, 5);
  assert_int_equal(step->active_threads.count, 2);
  assert_int_equal(step->lines.count, 3);
  assert_contains(source_line(analysis, step->lines.items[0]), "T left = s[r - d];");
  assert_contains(source_line(analysis, step->lines.items[2]), "s[r] = op(s[r], left);");

  WriteDescription words = describe_write(test_arena(), analysis, write_at(analysis, 6, 7));
  assert_string_equal(words.action, "Thread 1 wrote s[7] = 11 + 5 = 16");
  assert_contains(words.operands, "from s[7] and s[5]");
  assert_string_equal(words.meaning, "the sum of inputs 0 to 5");
}

static void a_serial_loop_steps_element_by_element(void **state) {
  (void)state;
  const Analysis *analysis = analyse("reduce-serial", "input=1 2 3 4");
  assert_int_equal(analysis->steps.count, 4);
  assert_string_equal(running_row(analysis, "sum", 1), "3");
  assert_string_equal(running_row(analysis, "sum", 2), "6");
  assert_string_equal(running_row(analyse("scan-serial", "input=1 2 3 4"), "out", 2), "1 3 6 null");
}

static void shuffles_step_stride_by_stride(void **state) {
  (void)state;
  const Analysis *analysis = analyse("reduce-shuffle", "n=9");
  assert_int_equal(analysis->steps.count, 5);
  assert_string_equal(analysis->steps.items[1].detail, "stride 8");
  assert_int_equal(analysis->steps.items[1].work, 1);
  assert_int_equal(analysis->steps.items[2].work, 4);
}

static void each_wait_for_a_flag_is_a_step(void **state) {
  (void)state;
  const Analysis *analysis = analyse("scan-lookback", "input=1 2 3 4 5 6; block=2");
  assert_string_equal(running_row(analysis, "prefixes", 2), "3 null null");
  assert_string_equal(running_row(analysis, "prefixes", 3), "3 10 null");
  assert_string_equal(running_row(analysis, "prefixes", 4), "3 10 21");
}

static void blocks_are_numbered_by_their_tickets(void **state) {
  (void)state;
  const Analysis *analysis =
      analyse("scan-lookback", "input=1 2 3 4 5 6; block=2; schedule=reverse");
  assert_string_equal(running_row(analysis, "s", 0), "1 2 3 4 5 6");
}

static void a_copy_out_of_a_register_waits_for_the_last_step(void **state) {
  (void)state;
  const Analysis *analysis = analyse("scan-warp", "input=1 2 3 4");
  assert_string_equal(running_row(analysis, "out", 1), "(not written)");
  assert_string_equal(running_row(analysis, "out", 2), "1 3 6 10");
}

static void a_gather_has_a_copy_and_an_address(void **state) {
  (void)state;
  const Analysis *analysis = analyse("gather", "input=5 6 7; with=2 0");
  const Write *write = &analysis->writes.items[write_at(analysis, 1, 0)];
  const Source *sources = &analysis->sources.items[write->first_source];
  assert_int_equal(write->source_count, 2);
  assert_int_equal(sources[0].kind, ARROW_COPY);
  assert_string_equal(describe_cell(test_arena(), analysis->trace, sources[0].from), "in[2]");
  assert_int_equal(sources[1].kind, ARROW_ADDRESS);
  assert_string_equal(describe_cell(test_arena(), analysis->trace, sources[1].from), "with[0]");
}

static void padding_is_marked(void **state) {
  (void)state;
  const Analysis *analysis = analyse("blelloch", "n=5");
  int padded = 0;
  for (int i = 0; i < analysis->writes.count; i++) padded += analysis->writes.items[i].padding;
  assert_int_equal(padded, 3);
}

static const char *letters_of_result(const char *algorithm) {
  const Analysis *analysis = analyse(algorithm, "n=4");
  return lineage_letters(test_arena(), analysis, analysis->writes.count - 1, 8);
}

static void letters_show_operand_order(void **state) {
  (void)state;
  assert_string_equal(letters_of_result("reduce-interleaved"), "abcd");
  assert_string_equal(letters_of_result("reduce-sequential"), "acbd");
  assert_string_equal(letters_of_result("blelloch"), "abc");
}

static int count_lit(const Analysis *analysis, const bool *lit, WriteKind kind) {
  int count = 0;
  for (int i = 0; i < analysis->writes.count; i++)
    count += lit[i] && analysis->writes.items[i].kind == kind;
  return count;
}

static void lineage_and_the_critical_path(void **state) {
  (void)state;
  const Analysis *analysis = analyse("reduce-interleaved", "n=8");
  const bool *lit = lineage_of(test_arena(), analysis, write_at(analysis, 2, 4));
  assert_int_equal(count_lit(analysis, lit, WRITE_INPUT), 4);
  assert_int_equal(count_lit(analysis, lit, WRITE_COMPUTED), 3);
  lit = analysis->critical_path;
  assert_int_equal(count_lit(analysis, lit, WRITE_COMPUTED), analysis->counters.span);
}

static void expect_finding(const char *algorithm, const char *flags, FindingKind kind,
                           const char *words) {
  const Analysis *analysis = analyse(algorithm, flags);
  assert_int_equal(analysis->findings.count, 1);
  assert_int_equal(analysis->findings.items[0].kind, kind);
  assert_contains(analysis->findings.items[0].message, words);
}

static void findings_say_why(void **state) {
  (void)state;
  expect_finding("reduce-interleaved", "op=sub", FINDING_WRONG_RESULT, "not associative");
  expect_finding("reduce-sequential", "input=3 1 7 0; op=last", FINDING_WRONG_RESULT,
                 "not commutative");
  expect_finding("reduce-interleaved", "input=16777216 0 1 1; type=f32", FINDING_WRONG_RESULT,
                 "is 16777218, where a serial loop gives 16777216. Floats are rounded");
  expect_finding("reduce-serial", "input=2147483647 1", FINDING_OVERFLOW, "2147483647 + 1");
  expect_finding("scatter", "input=5 6 7; with=1 0 1", FINDING_SCATTER_COLLISION,
                 "Thread 0 and thread 2 both write out[1]");
  assert_true(analyse("reduce-interleaved", "input=3 1 7 0; op=last")->correct);
}

static bool is_told(const Analysis *const *runs, const char *meaning) {
  for (int run = 0; run < catalog_count(); run++)
    for (int i = 0; i < runs[run]->steps.count; i++)
      if (strstr(runs[run]->steps.items[i].caption, meaning)) return true;
  return false;
}

static void every_meaning_captions_some_phase(void **state) {
  (void)state;
  const Analysis **runs = ARENA_ARRAY(test_arena(), const Analysis *, catalog_count());
  for (int i = 0; i < catalog_count(); i++) runs[i] = analyse(catalog_at(i)->name, "n=64");
  for (int i = 0; i < catalog_count(); i++)
    for (int k = 0; k < runs[i]->trace->meanings.count; k++) {
      const PhaseMeaning *known = &runs[i]->trace->meanings.items[k];
      if (!is_told(runs, known->meaning))
        fail_msg("%s has no phase %s", catalog_at(i)->name, known->phase);
    }
  assert_contains(ARRAY_LAST(analyse("radix-sort", "")->steps).caption,
                  "to the front or to the back");
  assert_int_equal(analyse("sklansky", "drop-barrier=2")->trace->meanings.count, 0);
}

static void a_thread_that_sets_a_cell_is_not_idle(void **state) {
  (void)state;
  assert_int_equal(analyse("runs-table", "")->steps.items[1].active_threads.count, 12);
  assert_int_equal(analyse("hillis-steele", "")->steps.items[1].active_threads.count, 7);
}

static void flags_that_steer_a_step_are_listed(void **state) {
  (void)state;
  const Analysis *analysis = analyse("pack", "");
  IntArray tested = ARRAY_LAST(analysis->steps).tested_buffers;
  assert_int_equal(tested.count, 1);
  assert_string_equal(analysis->trace->buffers.items[tested.items[0]].name, "flags");
}

static void a_step_of_several_phases_says_so(void **state) {
  (void)state;
  const Step *steps = analyse("blelloch", "drop-barrier=3")->steps.items;
  assert_string_equal(steps[3].detail, "stride 4");
  assert_string_equal(steps[4].detail, "mixed phases");
  assert_string_equal(
      steps[4].caption,
      "Without the barrier, one step holds “clear root” and “down-sweep, stride 4”.");
}

static void captions_tell_what_happened(void **state) {
  (void)state;
  const Analysis *analysis = analyse("blelloch", "");
  assert_string_equal(analysis->steps.items[2].caption,
                      "Up-sweep, stride 2: two threads each add two cells 2 apart.");
  assert_string_equal(analysis->steps.items[4].caption,
                      "Clear root: s[7] is set to the identity, 0.");
  assert_string_equal(
      analyse("blelloch", "inclusive")->steps.items[4].caption,
      "Clear root: one value is copied from “s” to “total”, and s[7] is set to the identity, 0.");
  assert_string_equal(analysis->steps.items[6].caption,
                      "Down-sweep, stride 2: in two pairs of cells 2 apart, the right value moves "
                      "left, and the sum takes its place.");
  const Analysis *largest = analyse("blelloch", "op=max");
  assert_contains(largest->steps.items[5].caption, "s[7] = max(−∞, 7) = 7, and passes the −∞ that");
  assert_contains(analyse("reduce-serial", "input=-2147483648 3; op=max")->steps.items[1].caption,
                  "max(-2147483648, 3)");
  assert_contains(largest->steps.items[1].caption, "each take the larger of two neighbours.");
  assert_contains(largest->steps.items[4].caption, "-2147483648, which stands for −∞.");
  assert_contains(ARRAY_LAST(analyse("pack", "input=2 4")->steps).caption, "The output is empty.");
  assert_contains(analyse("scatter", "input=5 6; with=3 0")->steps.items[1].caption,
                  "The output has two cells that nothing writes.");
}

static void only_a_value_that_differs_is_lost(void **state) {
  (void)state;
  const Analysis *equal = analyse("scatter", "input=5 6 5; with=1 0 1");
  assert_contains(equal->steps.items[1].caption, "Writes of equal values collide.");
  assert_contains(equal->findings.items[0].message, "Here both store 5.");
  assert_contains(analyse("scatter", "input=5 6 5; with=1 1 1")->steps.items[1].caption,
                  "Writes collide, and one value is lost.");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(blelloch_has_the_rows_of_the_papers_example),
      cmocka_unit_test(a_step_knows_its_phase_lines_and_threads),
      cmocka_unit_test(a_serial_loop_steps_element_by_element),
      cmocka_unit_test(shuffles_step_stride_by_stride),
      cmocka_unit_test(each_wait_for_a_flag_is_a_step),
      cmocka_unit_test(blocks_are_numbered_by_their_tickets),
      cmocka_unit_test(a_copy_out_of_a_register_waits_for_the_last_step),
      cmocka_unit_test(a_gather_has_a_copy_and_an_address),
      cmocka_unit_test(padding_is_marked),
      cmocka_unit_test(letters_show_operand_order),
      cmocka_unit_test(lineage_and_the_critical_path),
      cmocka_unit_test(findings_say_why),
      cmocka_unit_test(captions_tell_what_happened),
      cmocka_unit_test(a_thread_that_sets_a_cell_is_not_idle),
      cmocka_unit_test(flags_that_steer_a_step_are_listed),
      cmocka_unit_test(a_step_of_several_phases_says_so),
      cmocka_unit_test(every_meaning_captions_some_phase),
      cmocka_unit_test(only_a_value_that_differs_is_lost),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
