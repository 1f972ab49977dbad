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

static void chosen_steps_get_their_own_captions(void **state) {
  (void)state;
  assert_prints(
      "upsweep export blelloch --steps 0,3,6- --caption '3=All <of> it' --hide-annotations -o "
      "a.svg && ls -A &&\n"
      "grep -l 'All &lt;of&gt; it' a-*; grep -l name_phase a-*; grep -c syncthreads a-03.svg | "
      "grep -vc '^0'",
      "a-00.svg\na-03.svg\na-06.svg\na-07.svg\na-03.svg\n1\n");
  test_shell_fails(2, "upsweep export blelloch --steps 0,8 -o a.svg", "the steps are 0 to 7");
  test_shell_fails(2, "upsweep export blelloch --caption 8=x -o a.svg", "--caption is for step 8");
  test_shell_fails(2, "upsweep export blelloch --caption words -o a.svg", "a step and its words");
}

static void a_comparison_of_four_is_saved_and_exported(void **state) {
  (void)state;
  assert_prints(
      "upsweep compare scan-serial hillis-steele blelloch sklansky --save c.upsweep &&\n"
      "upsweep export --from c.upsweep --steps 3 -o c.svg &&\n"
      "grep -o 'Serial scan 3, Hillis-Steele 17, Blelloch 7 and Sklansky 12' c-03.svg | uniq",
      "Serial scan 3, Hillis-Steele 17, Blelloch 7 and Sklansky 12\n");
  test_shell_fails(2, "upsweep export map map map map map -o a.pdf", "up to four");
  test_shell_fails(2, "upsweep compare map map --save notes.txt", "ends in .upsweep");
  test_shell_fails(2, "upsweep compare map map --view tree --save c.upsweep", "give --view when");
  test_shell_fails(
      2,
      "upsweep compare map map --save c.upsweep && head -c 900 c.upsweep >d.upsweep &&\n"
      "upsweep export --from d.upsweep -o d.pdf",
      "cut short");
}

static void an_export_says_what_it_gave_up(void **state) {
  (void)state;
  assert_prints(
      "for more in '' --small-text; do upsweep export blelloch -n 32 --steps 1 $more -o a.svg 2>&1 "
      "|\n"
      "grep -c 'to keep text legible'; done; true",
      "1\n0\n");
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
      cmocka_unit_test(chosen_steps_get_their_own_captions),
      cmocka_unit_test(a_comparison_of_four_is_saved_and_exported),
      cmocka_unit_test(an_export_says_what_it_gave_up),
      cmocka_unit_test(refuses_an_incomplete_export),
      cmocka_unit_test(an_interrupted_export_leaves_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
