// Each sample gives its finding on its line, and its mended twin gives none.
#include "check/checking.h"
#include "trace/replay.h"

static CompilerKind compiler;

static void gives_its_finding(void **state) {
  const Sample *sample = *state;
  Arena *arena = arena_new();
  CheckOptions options = checking_sample_options(sample, false);
  options.build.compiler = compiler;
  CheckReport report = checking_report(arena, &options);
  const FindingArray *findings = &report.analysis->findings;
  assert_in_range(findings->count, 1, 2);
  assert_string_equal(FINDING_NAMES[findings->items[0].kind], FINDING_NAMES[sample->kind]);
  assert_int_equal(findings->items[0].line, sample->line);
  assert_in_range(findings->items[0].step, 0, report.analysis->steps.count - 1);
  assert_int_equal(report.failing_n, sample->failing_n);
  if (findings->count == 2) assert_int_equal(findings->items[1].kind, FINDING_WRONG_RESULT);

  options = checking_sample_options(sample, true);
  options.build.compiler = compiler;
  report = checking_report(arena, &options);
  if (report.analysis->findings.count) fail_msg("%s", report.analysis->findings.items[0].message);
  assert_true(report.largest_n >= 1024);
  Error error;
  if (!replay_matches(report.analysis->trace, &error)) fail_msg("%s", error.message);
  arena_free(arena);
}

int main(void) {
  if (!checking_begin()) return EXIT_SKIPPED;
  ARRAY(struct CMUnitTest) tests = {0};
  for (const Sample *sample = SAMPLES; sample->name; sample++)
    ARRAY_PUSH(
        test_arena(), tests,
        (struct CMUnitTest){sample->name, gives_its_finding, .initial_state = (void *)sample});
  int failures = 0;
  for (compiler = COMPILER_NVCC; compiler < COMPILER_COUNT; compiler++)
    if (checking_has(compiler))
      failures += _cmocka_run_group_tests(COMPILER_NAMES[compiler], tests.items,
                                          (size_t)tests.count, NULL, NULL);
  return failures;
}
