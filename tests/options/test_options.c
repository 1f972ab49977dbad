#include "base/shell.h"
#include "cli/shell.h"
#include "options/words.h"
#include "support/testing.h"

static void set(RunOptions *options, const char *name, const char *value) {
  Error error;
  if (!options_set(test_arena(), OPTIONS(options), name, value, &error))
    fail_msg("%s", error.message);
}

static void assert_flags(const RunOptions *options, const char *flags) {
  assert_string_equal(options_flags(test_arena(), OPTIONS(options)), flags);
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
  RunOptions copy = options;
  options_keep(test_arena(), OPTIONS(&copy));
  assert_ptr_not_equal(copy.input.text, options.input.text);
  assert_flags(&copy, "--input \"3 1\" --op max");
}

static void a_refused_value_changes_nothing(void **state) {
  (void)state;
  RunOptions options = {0};
  Error error;
  set(&options, "input", "7");
  assert_false(options_set(test_arena(), OPTIONS(&options), "n", "1.5", &error));
  assert_false(options_set(test_arena(), OPTIONS(&options), "seed", "-1", &error));
  assert_false(options_set(test_arena(), OPTIONS(&options), "keep", "above:", &error));
  assert_false(options_set(test_arena(), OPTIONS(&options), "blok", "4", &error));
  assert_string_equal(error.option, "blok");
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

// Room for any record.
typedef union {
  CheckOptions check;
  ExportOptions export;
  CostOptions cost;
  BenchView bench;
  WindowOptions window;
} AnyOptions;

static Options fresh(OptionRecord record) {
  return (Options){record, ARENA_NEW(test_arena(), AnyOptions)};
}

static void assert_value_survives_its_flag(const Option *option, const char *value) {
  Arena *arena = test_arena();
  Options first = fresh(option->record), second = fresh(option->record);
  Error error;
  Words words;
  if (!option_set(arena, first, option, value, &error)) fail_msg("%s", error.message);
  const char *flags = options_flags(arena, first);
  OptionPlaces places = option->places ? option->places & IN_COMMANDS : IN_RUN;
  if (!words_read(arena, flags, 1, places, &words, &error) ||
      !words_apply(arena, &words, second, &error))
    fail_msg("%s: %s", flags, error.message);
  assert_string_equal(options_flags(arena, second), flags);
  assert_memory_equal((char *)first.fields + option->offset, (char *)second.fields + option->offset,
                      option->size);
}

static void whatever_is_offered_is_taken_and_can_be_copied_as_a_command(void **state) {
  (void)state;
  for (int i = 0; i < option_count(); i++) {
    const Option *option = option_at(i);
    for (int j = 0; j < option->offer_count; j++)
      if (!text_is_among(option->offers[j].value, "auto 1"))
        assert_value_survives_its_flag(option, option->offers[j].value);
    for (int j = 0; option->names && j <= (int)option->high; j++)
      if (option->names[j]) assert_value_survives_its_flag(option, option->names[j]);
    if (option->type && !option->value) assert_value_survives_its_flag(option, "");
  }
}

static void the_table_is_consistent(void **state) {
  (void)state;
  int controls = 0;
  uint64_t ranks = 0;
  for (int i = 0; i < option_count(); i++) {
    const Option *option = option_at(i);
    assert_int_equal(option->type != NULL, option->record != OF_NOTHING);
    controls += option->control.rank > 0;
    ranks |= (uint64_t)1 << option->control.rank;
    for (int j = 0; j < i; j++) {
      const Option *other = option_at(j);
      if (!text_equal(other->name, option->name)) continue;
      assert_int_equal(other->places & option->places, 0);
      // Words are split before it is known which kind of export or page they are for.
      if ((other->places & IN_EXPORT && option->places & IN_EXPORT) ||
          (other->places & IN_PAGES && option->places & IN_PAGES))
        assert_int_equal(!other->value, !option->value);
    }
  }
  assert_int_equal(ranks, ((uint64_t)2 << controls) - 1);
}

static void every_place_takes_the_same_spellings(void **state) {
  (void)state;
  static const OptionPlaces PLACES[] = {IN_RUN, IN_CHECK, IN_SAMPLE, IN_PAGES};
  for (int i = 0; i < COUNT_OF(PLACES); i++) {
    RunOptions options = {0};
    Words words;
    Error error;
    assert_true(words_read(test_arena(), "scan -n16 --op=max\n--with “-1 2” --inclusive", 7,
                           PLACES[i], &words, &error));
    assert_true(words_apply(test_arena(), &words, OPTIONS(&options), &error));
    assert_flags(&options, "-n 16 --with \"-1 2\" --op max --inclusive");
    assert_int_equal(words.operands.count, 1);

    assert_true(words_read(test_arena(), "scan\n--op mean", 7, PLACES[i], &words, &error));
    assert_false(words_apply(test_arena(), &words, OPTIONS(&options), &error));
    assert_string_equal(error.option, "op");
    assert_int_equal(error.line, 8);
  }
}

static void what_is_passed_around_names_no_file_to_read(void **state) {
  (void)state;
  for (int i = 0; i < option_count(); i++) {
    const char *value = option_at(i)->value;
    if (value && (strstr(value, "FILE") || strstr(value, "FOLDER") || strstr(value, ".cu")))
      assert_int_equal(option_at(i)->places & (IN_PAGES | IN_SAMPLE), 0);
  }
}

static void a_program_s_argument_may_look_like_a_flag(void **state) {
  (void)state;
  ProgramOptions options = {0};
  Error error;
  assert_true(options_set(test_arena(), OPTIONS(&options), "argument", "--fast", &error));
  assert_true(options_set(test_arena(), OPTIONS(&options), "argument", "8", &error));
  assert_string_equal(options_flags(test_arena(), OPTIONS(&options)),
                      "--argument=--fast --argument 8");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(options_are_written_back_as_flags),
      cmocka_unit_test(a_refused_value_changes_nothing),
      cmocka_unit_test(quoted_words_reach_a_program_unchanged),
      cmocka_unit_test(whatever_is_offered_is_taken_and_can_be_copied_as_a_command),
      cmocka_unit_test(the_table_is_consistent),
      cmocka_unit_test(every_place_takes_the_same_spellings),
      cmocka_unit_test(what_is_passed_around_names_no_file_to_read),
      cmocka_unit_test(a_program_s_argument_may_look_like_a_flag),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
