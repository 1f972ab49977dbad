// No command loses a file that is the user's.
#include "base/text.h"
#include "cli/shell.h"
#include "support/testing.h"

#define EXPORT "upsweep export blelloch -n 4 --size 640x360 "

// `command` must be refused, and leave the folder as `before` made it.
static void expect_untouched(const char *before, const char *command, const char *message) {
  const char *script =
      arena_printf(test_arena(),
                   "{ %s; } >/dev/null 2>&1 || exit 9; was=$(ls -A; cksum *); %s >/dev/null;"
                   "test $? = 2 && test \"$was\" = \"$(ls -A; cksum *)\"",
                   before, command);
  ProcessResult result = test_shell_expecting(0, NULL, script);
  assert_contains(text_string(&result.errors), message);
}

static void a_file_that_is_read_is_not_replaced(void **state) {
  (void)state;
  const char *numbers = "echo 3 1 7 >in.csv; ln -s in.csv link.pdf", *why = "this command reads it";
  expect_untouched(numbers, "upsweep run blelloch --file in.csv --save in.csv", why);
  expect_untouched(numbers, "upsweep run blelloch --file in.csv --save ./in.csv", why);
  expect_untouched(numbers, "upsweep run blelloch --file - --save in.csv <in.csv", why);
  expect_untouched(numbers, "upsweep run dot --input 1,2,3 --with-file in.csv --save in.csv", why);
  expect_untouched(numbers, "upsweep export blelloch --file in.csv -o link.pdf", why);
  expect_untouched("upsweep run blelloch --save run.pdf",
                   "upsweep export --from run.pdf -o run.pdf", why);
}

static void a_file_that_was_not_named_must_be_ours(void **state) {
  (void)state;
  expect_untouched("echo mine >talk.tex", EXPORT "--beamer -o talk.pdf", "would replace talk.tex");
  expect_untouched("echo mine >quiz-key.pdf", EXPORT "--worksheet -o quiz.pdf",
                   "would replace quiz-key.pdf");
  expect_untouched("echo mine >scan-02.png", EXPORT "-o scan.png", "would replace scan-02.png");
  expect_untouched(": >scan-02.svg", EXPORT "-o scan.svg", "would replace scan-02.svg");
  expect_untouched(EXPORT "--beamer -o talk.pdf && sed -i 1i%mine talk.tex",
                   EXPORT "--beamer -o talk.pdf", "has been changed");
}

static void our_own_files_are_replaced(void **state) {
  (void)state;
  test_shell_expecting(0, NULL,
                       "for seed in 1 2; do for what in '--beamer -o a#b.pdf' '--worksheet -o "
                       "q.pdf' '-o s.png' '-o s.SVG'; do " EXPORT
                       "--seed $seed $what || exit 1; done; cksum s-01.png q-key.pdf >>sums; done;"
                       "test $(sort -u sums | wc -l) = 4");
}

static void links_and_modes_are_kept(void **state) {
  (void)state;
  test_shell_expecting(
      0, NULL,
      "mkdir kept; echo old >kept/a.pdf; chmod 640 kept/a.pdf; ln -s kept/a.pdf a.pdf;"
      "ln -s new.upsweep kept/ahead; " EXPORT
      "-o a.pdf && test -L a.pdf && grep -q PDF kept/a.pdf &&"
      "test $(stat -c %a kept/a.pdf) = 640 && upsweep run blelloch --save kept/ahead &&"
      "test -L kept/ahead && test -s kept/new.upsweep");
  test_shell_fails(3, "ln -s a.pdf a.pdf; " EXPORT "-o a.pdf", "cannot write a.pdf");
}

static void what_a_killed_export_left_is_removed(void **state) {
  (void)state;
  test_shell_expecting(
      0, NULL,
      "ended=$(sh -c 'echo $$'); touch .upsweep-$ended-7.tmp .upsweep-$$-7.tmp "
      ".upsweep-notes.tmp; " EXPORT
      "-o a.pdf && test ! -e .upsweep-$ended-7.tmp && ls .upsweep-$$-7.tmp .upsweep-notes.tmp");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_file_that_is_read_is_not_replaced),
      cmocka_unit_test(a_file_that_was_not_named_must_be_ours),
      cmocka_unit_test(our_own_files_are_replaced),
      cmocka_unit_test(links_and_modes_are_kept),
      cmocka_unit_test(what_a_killed_export_left_is_removed),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
