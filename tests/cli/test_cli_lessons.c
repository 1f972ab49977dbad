// Listing, checking and exporting lessons with the real program and no display.
#include "cli/shell.h"
#include "support/testing.h"

#define WRITE_LESSON(figure) \
  "printf '# A <b> & c\\n## P\\n```figure\\n" figure "\\n```\\n{work}\\n' >'my l.md'; "

static const char *printed(const char *script) {
  ProcessResult result = test_shell_expecting(0, NULL, script);
  return text_string(&result.output);
}

static void lists_the_course(void **state) {
  (void)state;
  assert_contains(printed("upsweep list"), "Scan and Hillis-Steele");
  assert_contains(printed("upsweep list --json"),
                  "\"name\": \"which-scan\", \"title\": \"Which scan?\"");
}

static void checks_a_lesson_and_reports_mistakes_before_any_window(void **state) {
  (void)state;
  assert_contains(printed(WRITE_LESSON("map") "upsweep lesson 'my l.md' --check"), "one page");
  test_shell_fails(2, WRITE_LESSON("map --step 5") "upsweep lesson 'my l.md' --check",
                   "my l.md:4: map has no step");
  test_shell_fails(2, WRITE_LESSON("mop") "upsweep lesson 'my l.md'",
                   "my l.md:4: there is no algorithm");
  test_shell_fails(2, "upsweep lesson reducton", "did you mean reduction?");
  test_shell_fails(2, "upsweep lesson 2 --page 99", "--page");
  test_shell_fails(2, "upsweep lesson 2 --view tree", "each page sets its own");
}

static void exports_a_lesson(void **state) {
  (void)state;
  assert_string_equal(printed("upsweep export --lesson 2 --worksheet -o q.pdf && ls"),
                      "q-key.pdf\nq.pdf\n");
  assert_contains(
      printed(WRITE_LESSON("map") "upsweep export --lesson 'my l.md' -o l.svg && cat l-00.svg"),
      "A &lt;b&gt; &amp; c");
  test_shell_fails(2, "upsweep export blelloch --lesson 2 -o l.pdf", "not both");
  test_shell_fails(2, "upsweep export --lesson 2 -n 4 -o l.pdf", "contradict");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(lists_the_course),
      cmocka_unit_test(checks_a_lesson_and_reports_mistakes_before_any_window),
      cmocka_unit_test(exports_a_lesson),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
