// What people read from the real program: tables, help and errors, and its exit statuses.
#include <string.h>

#include "cli/shell.h"
#include "support/testing.h"

static const char *output_of(const char *script) {
  ProcessResult result = test_shell_expecting(0, NULL, script);
  return text_string(&result.output);
}

static void prints_a_step_table(void **state) {
  (void)state;
  const char *table = output_of("upsweep run blelloch --input '3 1 7 0 4 1 6 3' --backend cpu");
  assert_contains(table, "CPU emulation");
  assert_contains(table, " 3  4  7 11  4  5  6 25\n");
  assert_contains(table, "The output is the serial answer.");
  assert_null(strchr(table, '\033'));
  assert_contains(output_of("upsweep run blelloch --op sub"), "differs from the serial answer");
}

static void a_large_table_stays_small_unless_full(void **state) {
  (void)state;
  const char *table = output_of("upsweep run scan-serial -n 200");
  assert_contains(table, "--full");
  assert_true(strlen(table) < 60 * 100);
  assert_null(strstr(output_of("upsweep run scan-serial -n 200 --full"), "…"));
}

static void takes_the_options_of_a_table(void **state) {
  (void)state;
  assert_contains(output_of("upsweep run runs-chunked --rows 9 --cols 2 --range 1 --budget 1K"),
                  "length 9: the value 0, in rows 0 to 8.");
  assert_contains(output_of("upsweep run runs-table --order column-major"), "the value 4");
  test_shell_fails(2, "upsweep run runs-chunked --budget 3x", "a number of bytes");
  test_shell_fails(2, "upsweep run runs-sort --input '1 2' --rows 3", "contradict");
}

static void helps(void **state) {
  (void)state;
  assert_contains(output_of("upsweep --help"), "run ALGO");
  assert_contains(output_of("upsweep run --help"), "--drop-barrier K");
  assert_contains(output_of("upsweep help run"), "--save FILE");
  assert_string_equal(output_of("upsweep --version"), "upsweep " UPSWEEP_VERSION "\n");
  assert_contains(output_of("upsweep doctor"), "GPU");
  const char *without_clang =
      "p=$(command -v upsweep); UPSWEEP_COMPILER=clang PATH=/none $p doctor";
  assert_contains(output_of(without_clang), "Clang was not found");
  assert_contains(output_of(arena_printf(test_arena(), "%s --json", without_clang)),
                  "\"compiler\": null");
  assert_contains(output_of("upsweep list"), "hillis-steele");
}

static void suggests_what_was_meant(void **state) {
  (void)state;
  test_shell_fails(2, "upsweep lsit", "upsweep list");
  test_shell_fails(2, "upsweep blelloch", "upsweep run blelloch");
  test_shell_fails(2, "upsweep run bleloch", "blelloch");
  test_shell_fails(2, "upsweep run blelloch --inptu 1", "did you mean --input?");
  test_shell_fails(2, "upsweep my.cu", "did you mean \"upsweep run my.cu\"?");
  test_shell_fails(2, "upsweep run blelloch --input 3 1 7", "in quotes");
  test_shell_fails(2, "upsweep run", "needs ALGO");
}

static void refuses_bad_flags(void **state) {
  (void)state;
  test_shell_fails(2, "upsweep run blelloch --op pow", "add, mul, max, min, last or sub");
  test_shell_fails(2, "upsweep run blelloch -n 0", "-n takes a whole number");
  test_shell_fails(2, "upsweep run blelloch -n 100000", "blelloch");
  test_shell_fails(2, "upsweep run blelloch --input --json", "--input needs a value");
  test_shell_fails(2, "upsweep run blelloch --json=yes", "takes no value");
  test_shell_fails(2, "upsweep run blelloch --file absent.csv", "absent.csv");
}

static void refuses_contradictions(void **state) {
  (void)state;
  test_shell_fails(2, "upsweep run blelloch --input 1 --file x", "contradict");
  test_shell_fails(2, "upsweep run blelloch --inclusive --exclusive", "contradict");
  test_shell_fails(2, "upsweep run blelloch --op add --op max", "twice");
  test_shell_fails(2, "upsweep run blelloch --input '1 2' -n 3", "the input has 2 numbers");
  assert_contains(output_of("upsweep run scan-serial --input '-1 -2' -n 2"), "-1 -3\n");
}

static void points_at_bad_input(void **state) {
  (void)state;
  test_shell_fails(2, "upsweep run blelloch --input '3 1 oops 0'", "\n  3 1 oops 0\n      ^^^^\n");
  test_shell_fails(2, "upsweep run gather --input '3 1' --with '0 x'", "\n  0 x\n    ^\n");
  test_shell_fails(2, "printf '0\\n1x\\n' >w; upsweep run gather --input '3 1' --with-file w",
                   "\n  1x\n  ^^\n");
}

static void says_when_there_is_no_gpu(void **state) {
  (void)state;
  ProcessResult result =
      test_shell_expecting(0, NULL, "CUDA_VISIBLE_DEVICES= upsweep run blelloch");
  assert_contains(text_string(&result.errors), "running on the CPU");
  test_shell_fails(3, "CUDA_VISIBLE_DEVICES= upsweep run blelloch --backend cuda", "upsweep: ");
}

static void the_window_says_why_it_cannot_open(void **state) {
  (void)state;
  test_shell_fails(3, "upsweep", "display");
  test_shell_fails(3, "upsweep compare hillis-steele blelloch", "display");
  test_shell_fails(2, "upsweep show blelloch --input '3 x'", "\n  3 x\n    ^\n");
  test_shell_fails(2, "upsweep show blelloch --size big", "1920x1080");
  test_shell_fails(2, "upsweep show blelloch --view nested", "tree");
  test_shell_fails(2, "upsweep open absent.upsweep", "absent.upsweep");
}

static void reports_output_that_was_lost(void **state) {
  (void)state;
  test_shell_fails(3, "upsweep run blelloch --json >/dev/full", "No space left");
  test_shell_fails(3, "upsweep list >&-", "cannot write to standard output");
  test_shell_fails(3, "touch file; upsweep run blelloch --save file/run.upsweep", "file");
  assert_string_equal(output_of("upsweep run blelloch -n 512 --json | head -n 1"), "{\n");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(prints_a_step_table),
      cmocka_unit_test(a_large_table_stays_small_unless_full),
      cmocka_unit_test(takes_the_options_of_a_table),
      cmocka_unit_test(helps),
      cmocka_unit_test(suggests_what_was_meant),
      cmocka_unit_test(refuses_bad_flags),
      cmocka_unit_test(refuses_contradictions),
      cmocka_unit_test(points_at_bad_input),
      cmocka_unit_test(says_when_there_is_no_gpu),
      cmocka_unit_test(the_window_says_why_it_cannot_open),
      cmocka_unit_test(reports_output_that_was_lost),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
