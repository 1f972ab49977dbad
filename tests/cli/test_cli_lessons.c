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
  test_shell_fails(2, "upsweep lesson 2 --step 1", "needs --page");
  test_shell_fails(2, "upsweep lesson 2 --page 2 --input 1 --check", "--check");
  test_shell_fails(2, "upsweep lesson 2 --page 2 --bins 4", "--bins");
  test_shell_fails(2, "upsweep lesson making-it-fast --page 1 -n 4", "page 1 shows no run");
  test_shell_fails(2, "upsweep lesson 2 --page 2 --input '5 x'", "column 3: \"x\" is not a number");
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

#define COPY_LECTURE "cp -r '" UPSWEEP_SOURCE_DIR "/assets/lecture' l; "

static void a_pack_gives_the_same_slides_with_no_folder_and_no_compiler(void **state) {
  (void)state;
  assert_string_equal(
      printed(COPY_LECTURE
              "upsweep lesson l/scan.md --pack a.lesson >/dev/null && "
              "upsweep export --lesson l/scan.md --backend cpu -o a.html && rm -r l && "
              "UPSWEEP_COMPILER=/none upsweep export --lesson a.lesson --backend cpu --compile -o "
              "b.html && "
              "cmp a.html b.html && ls"),
      "a.html\na.lesson\nb.html\n");
  assert_contains(printed("upsweep lesson '" UPSWEEP_SOURCE_DIR
                          "/tests/fuzz/fixtures/pack/seed-first-format.lesson' --check"),
                  "no mistakes");
  ProcessResult result = test_shell_expecting(
      2, NULL, WRITE_LESSON("map") "upsweep lesson 'my l.md' --pack 'my l.md'");
  assert_contains(text_string(&result.errors), "ends in .lesson");
}

static void a_lessons_program_is_run_when_asked_and_again_when_it_changes(void **state) {
  (void)state;
  if (!test_has_cuda_compiler()) skip();
  const char *folder = test_folder();
  test_shell_expecting(
      0, folder,
      COPY_LECTURE
      "rm l/*.upsweep; "
      "printf '# T\\n## P\\n```figure\\nprogram scan.cu\\n```\\nSum {x[7]}\\n' >l/a.md");
  test_shell_expecting(2, folder, "upsweep export --lesson l/a.md -o a.html");
  test_shell_expecting(2, folder,
                       "echo mine >l/scan.cu.upsweep; upsweep lesson l/a.md --compile --check");
  test_shell_expecting(0, folder,
                       "grep -q mine l/scan.cu.upsweep && rm l/scan.cu.upsweep && "
                       "upsweep export --lesson $PWD/l/a.md --compile -o a.html && "
                       "grep -q '>25<' a.html && ! grep -q $PWD a.html l/scan.cu.upsweep");
  test_shell_expecting(
      0, folder,
      "sed -i 's/$/\\r/' l/scan.cu; upsweep lesson l/a.md --check | grep -q 'no mistakes'");
  test_shell_expecting(
      0, folder,
      "sed -i 's/{3,/{63,/' l/scan.cu; "
      "upsweep lesson l/a.md --check 2>&1 | grep -q 'a.md:4: scan.cu has changed' && "
      "upsweep export --lesson l/a.md --compile -o a.html && grep -q '>85<' a.html");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(lists_the_course),
      cmocka_unit_test(checks_a_lesson_and_reports_mistakes_before_any_window),
      cmocka_unit_test(exports_a_lesson),
      cmocka_unit_test(a_pack_gives_the_same_slides_with_no_folder_and_no_compiler),
      cmocka_unit_test(a_lessons_program_is_run_when_asked_and_again_when_it_changes),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
