#include "base/shell.h"
#include "catalog/options.h"
#include "cli/shell.h"
#include "support/testing.h"

static void set(RunOptions *options, const char *name, const char *value) {
  Error error;
  if (!run_options_set(test_arena(), options, name, value, &error)) fail_msg("%s", error.message);
}

static void assert_flags(const RunOptions *options, const char *flags) {
  assert_string_equal(run_options_flags(test_arena(), options), flags);
}

static void options_are_written_back_as_flags(void **state) {
  (void)state;
  RunOptions options = {0};
  assert_flags(&options, "");
  set(&options, "n", "2^4");
  set(&options, "op", "MAX");
  set(&options, "exclusive", NULL);
  set(&options, "keep", "above:-3");
  set(&options, "processors", "8");
  assert_flags(&options, "-n 16 --op max --exclusive --keep above:-3 --processors 8");

  set(&options, "input", "3 1");
  set(&options, "with", "0");
  set(&options, "processors", "unlimited");
  run_options_restrict(&options, TAKES_OP);
  RunOptions copy = run_options_copy(test_arena(), &options);
  assert_ptr_not_equal(copy.input.text, options.input.text);
  assert_flags(&copy, "--input \"3 1\" --op max");
}

static void a_refused_value_changes_nothing(void **state) {
  (void)state;
  RunOptions options = {0};
  Error error;
  set(&options, "input", "7");
  assert_false(run_options_set(test_arena(), &options, "n", "1.5", &error));
  assert_false(run_options_set(test_arena(), &options, "seed", "-1", &error));
  assert_false(run_options_set(test_arena(), &options, "keep", "above:", &error));
  assert_false(run_options_set(test_arena(), &options, "blok", "4", &error));
  assert_contains(error.message, "\"block\"");
  assert_flags(&options, "--input 7");
}

static void quoted_words_reach_a_program_unchanged(void **state) {
  (void)state;
  static const char *const words[] = {"",  "a b", "it's", "\"$HOME\" `x` \\ it's!",
                                      "*", "~",   "1\n2"};
  for (int i = 0; i < COUNT_OF(words); i++) {
    const char *quoted = shell_quote(test_arena(), words[i]);
    ProcessResult result = test_shell(NULL, arena_printf(test_arena(), "printf %%s %s", quoted));
    assert_string_equal(text_string(&result.output), words[i]);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(options_are_written_back_as_flags),
      cmocka_unit_test(a_refused_value_changes_nothing),
      cmocka_unit_test(quoted_words_reach_a_program_unchanged),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
