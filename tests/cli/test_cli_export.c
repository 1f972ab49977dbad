// The export command of the real program, with no display.
#include "cli/shell.h"
#include "support/testing.h"

static void assert_prints(const char *script, const char *expected) {
  ProcessResult result = test_shell_expecting(0, NULL, script);
  assert_string_equal(text_string(&result.output), expected);
}

static void exports_chosen_steps_into_a_new_folder(void **state) {
  (void)state;
  assert_prints("upsweep export blelloch --steps 1-2 --size=640x360 -o out/scan.png && ls -A out",
                "scan-01.png\nscan-02.png\n");
  assert_prints("upsweep export hillis-steele blelloch -n 4 -o both.pdf && head -c 4 both.pdf",
                "%PDF");
}

static void folded_steps_keep_their_numbers(void **state) {
  (void)state;
  assert_prints("upsweep export pack --steps 4-5 -o a.svg && ls -A", "a-04.svg\na-05.svg\n");
  assert_prints("upsweep export pack --skip-folded -o a.svg 2>&1 | grep -c left; ls -A",
                "0\na-00.svg\na-01.svg\na-09.svg\na-10.svg\n");
  test_shell_fails(2, "upsweep export pack --unfold 10 -o a.svg", "2-9 (scan)");
  test_shell_fails(2, "upsweep export pack --fold 9-2 -o a.svg", "--fold takes");
}

static void exports_a_saved_run(void **state) {
  (void)state;
  assert_prints(
      "upsweep run blelloch --save b.upsweep >/dev/null &&\n"
      "upsweep export --from b.upsweep --steps 7 -o b.svg && ls -A",
      "b-07.svg\nb.upsweep\n");
  test_shell_fails(2, "echo 3 1 >b; upsweep export --from b -o b.pdf", "saved run");
  test_shell_fails(2, "upsweep export --from b -n 4 -o b.pdf", "contradict");
  test_shell_fails(2, "upsweep export blelloch --from b -o b.pdf", "not both");
}

static void refuses_an_incomplete_export(void **state) {
  (void)state;
  test_shell_fails(2, "upsweep export blelloch", "-o");
  test_shell_fails(2, "upsweep export -o x.pdf", "needs an algorithm");
  test_shell_fails(2, "upsweep export blelloch -o x.doc", "pptx");
  test_shell_fails(2, "upsweep export blelloch --counts-only -o x.pdf", "no steps");
}

// The signal is sent once the first temporary file is there, with hundreds still to write.
static void an_interrupted_export_leaves_nothing(void **state) {
  (void)state;
  assert_prints(
      "upsweep export reduce-serial -n 300 --size 3840x2160 -o x.png &\n"
      "while [ -z \"$(ls -A)\" ] && kill -0 $!; do sleep 0.02; done\n"
      "kill -TERM $!; wait $!; echo $?; ls -A",
      "143\n");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(exports_chosen_steps_into_a_new_folder),
      cmocka_unit_test(folded_steps_keep_their_numbers),
      cmocka_unit_test(exports_a_saved_run),
      cmocka_unit_test(refuses_an_incomplete_export),
      cmocka_unit_test(an_interrupted_export_leaves_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
