// The check command's exit statuses and what it prints.
#include <jansson.h>

#include "analysis/analysis.h"
#include "cli/shell.h"
#include "support/testing.h"
#include "trace/saved_run.h"

#define SAMPLES UPSWEEP_SOURCE_DIR "/assets/samples"
#define FIXTURES UPSWEEP_SOURCE_DIR "/tests/check/fixtures"

static void a_fault_is_status_1_with_its_line_quoted(void **state) {
  (void)state;
  ProcessResult result = test_shell_expecting(
      1, SAMPLES, "upsweep check scan-in-place.cu --as scan-inclusive --backend cpu");
  assert_contains(text_string(&result.output), "race, line 16");
  assert_contains(text_string(&result.output), "16 | temp[tid] += temp[tid - d];");
}

static void a_saved_run_keeps_why_it_was_stopped(void **state) {
  (void)state;
  const char *folder = test_folder();
  test_shell_expecting(
      1, folder, "upsweep check " SAMPLES "/endless-loop.cu --as reduce --backend cpu --save run");
  Trace *trace;
  assert_true(saved_run_read(test_arena(), arena_printf(test_arena(), "%s/run", folder), &trace,
                             &(Error){0}));
  const Analysis *analysis = analysis_of(test_arena(), trace);
  assert_false(analysis->correct);
  assert_int_equal(analysis->findings.count, 1);
  assert_int_equal(analysis->findings.items[0].kind, FINDING_TIMEOUT);
  assert_int_equal(analysis->findings.items[0].line, 7);
  assert_contains(ARRAY_LAST(analysis->steps).caption, "The loop was cut short here.");
}

static void json_is_that_of_a_run_with_the_check_added(void **state) {
  (void)state;
  ProcessResult result = test_shell_expecting(
      0, SAMPLES,
      "upsweep check halving-tree-mended.cu --as reduce --input '3 1 7' --json --backend cpu");
  json_t *root = json_loads(text_string(&result.output), 0, NULL);
  int sum = 0, work = 0, passed = 0;
  assert_int_equal(json_unpack(root, "{s[i!] s{si} s[!] s{sb}}", "output", &sum, "counters", "work",
                               &work, "findings", "check", "passed", &passed),
                   0);
  assert_int_equal(sum, 11);
  assert_int_equal(work, 2);
  assert_true(passed);
  json_decref(root);
}

static void bad_usage_is_status_2_and_no_compiler_is_3(void **state) {
  (void)state;
  ProcessResult result = test_shell_expecting(2, NULL,
                                              "printf '__global__ void k(int *a) {\\n  a[0] = "
                                              "b;\\n}' > k.cu; upsweep check k.cu --as none");
  assert_contains(text_string(&result.errors), "k.cu: line 2: ");
  assert_contains(text_string(&result.errors), "2 | a[0] = b;");
  result = test_shell_expecting(2, SAMPLES, "upsweep check max-scan.cu --as sort");
  assert_contains(text_string(&result.errors), "scan-inclusive");
  test_shell_expecting(2, NULL, "upsweep check missing.cu --as none");
  result = test_shell_expecting(
      3, SAMPLES, "env PATH=/nowhere '" UPSWEEP_PROGRAM "' check max-scan.cu --as none");
  assert_contains(text_string(&result.errors), "clang");
}

static void a_compile_error_is_a_finding_in_json(void **state) {
  (void)state;
  ProcessResult result =
      test_shell_expecting(2, FIXTURES, "upsweep check exit.cu --as none --json");
  json_t *root = json_loads(text_string(&result.output), 0, NULL);
  const char *kind = NULL;
  int line = 0, passed = 1;
  assert_int_equal(json_unpack(root, "{s[{ss si}!] s{sb}}", "findings", "kind", &kind, "line",
                               &line, "check", "passed", &passed),
                   0);
  assert_string_equal(kind, "compile-error");
  assert_int_equal(line, 5);
  assert_false(passed);
  json_decref(root);
}

// The same files are among the styles that a check is tested on.
static void a_main_finds_what_a_check_does(void **state) {
  (void)state;
  static const struct {
    const char *name;
    int status;
    const char *words;
  } CASES[] = {{"local-overrun", 1, "p.cu:5: out-of-bounds"},
               {"zero-in-input", 1, "p.cu:5: division-by-zero"},
               {"recursion", 1, "overflow"},
               {"exit", 2, "p.cu:5: compile-error"}};
  for (int i = 0; i < COUNT_OF(CASES); i++) {
    ProcessResult result = test_shell_expecting(
        CASES[i].status, NULL,
        arena_printf(test_arena(),
                     "(cat '" FIXTURES
                     "/%s.cu'; echo 'int main() { int *a; cudaMalloc(&a, 16); cudaMemset(a, 0, "
                     "16); k<<<1, 2>>>(a, a + 2, 2); }') > p.cu; upsweep run p.cu --backend cpu",
                     CASES[i].name));
    assert_contains(text_string(&result.errors), CASES[i].words);
  }
}

int main(void) {
  if (!test_has_cuda_compiler()) return EXIT_SKIPPED;
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_fault_is_status_1_with_its_line_quoted),
      cmocka_unit_test(a_saved_run_keeps_why_it_was_stopped),
      cmocka_unit_test(json_is_that_of_a_run_with_the_check_added),
      cmocka_unit_test(a_compile_error_is_a_finding_in_json),
      cmocka_unit_test(a_main_finds_what_a_check_does),
      cmocka_unit_test(bad_usage_is_status_2_and_no_compiler_is_3),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
