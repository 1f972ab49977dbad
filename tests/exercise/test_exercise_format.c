#include <stdlib.h>

#include "base/file.h"
#include "base/resource.h"
#include "base/text.h"
#include "exercise/cases.h"
#include "exercise/exercise.h"
#include "support/testing.h"

enum { LAUNCH_LINE = 9 };

#define LAUNCH "input int in[n] = random(0, 9)\noutput int out[n]\nk<<<1, n>>>(in, out, n)"

static const char *text_of(const char *launch, const char *cases, const char *limits) {
  return arena_printf(
      test_arena(),
      "# Título\nThe task.\n## Starter\n```\nstart\n```\n## Launch\n```\n%s\n```\n"
      "## Cases\n```\n%s\n```\n## Reference\n```\nanswer\n```\n## Limits\n```\n%s\n```\n"
      "## Hints\n1. One.\n\n   More.\n2. Two.",
      launch, cases, limits);
}

static Exercise *parse(const char *text, Error *error) {
  return exercise_parse(test_arena(), "mine.md", text, strlen(text), error);
}

static Cases cases_of(const char *launch, const char *cases, int seed) {
  Error error;
  Cases made = {0};
  const Exercise *exercise = parse(text_of(launch, cases, ""), &error);
  if (!exercise || !cases_make(test_arena(), &exercise->setup, (uint64_t)seed, &made, &error)) {
    fail_msg("%s", error.message);
    abort();
  }
  return made;
}

static void a_file_from_windows_reads_as_the_clean_one(void **state) {
  (void)state;
  Text saved = {.arena = test_arena()};
  text_append(&saved, "\xEF\xBB\xBF");
  for (const char *at = text_of(LAUNCH, "n = 4", "span <= 2 * n  // Less."); *at; at++)
    text_printf(&saved, *at == '\n' ? "\r%c" : "%c", *at);
  Error error;
  const Exercise *exercise = parse(saved.bytes, &error);
  assert_non_null(exercise);
  assert_string_equal(exercise->name, "mine");
  assert_string_equal(exercise->title, "Título");
  assert_string_equal(exercise->starter.text, "start\n");
  assert_int_equal(exercise->starter.line, 5);
  assert_int_equal(exercise->hints.count, 2);
  assert_int_equal(exercise->hints.items[0].count, 2);
  assert_string_equal(exercise->limits.items[0].formula, "2 * n");
  assert_string_equal(exercise->limits.items[0].advice, "Less.");
}

static void cases_are_every_combination_from_the_smallest(void **state) {
  (void)state;
  Cases cases = cases_of(LAUNCH, "n = 8, 2; in = -i, 7\nn = 3; in = {3, 1, 4}", 1);
  const char *labels[] = {"n = 2, in = -i", "n = 2, in = 7", "n = 3", "n = 8, in = -i",
                          "n = 8, in = 7"};
  assert_int_equal(cases.count, COUNT_OF(labels));
  for (int i = 0; i < cases.count; i++) assert_string_equal(cases.items[i].label, labels[i]);
  assert_int_equal(cases.items[2].before[0][2].i, 4);
  assert_int_equal(cases.items[3].before[0][5].i, -5);
  assert_int_equal(cases.items[3].plan.launches[0].block.x, 8);
}

static void formulas_count_as_c_does(void **state) {
  (void)state;
  Cases cases = cases_of(LAUNCH,
                         "n = 9; in = {-7 / 2, 7 / 2.0 * 2, -7 % 3, 1 + 2 * 3, log2(9), log2(1), "
                         "ceil_div(9, 4), n > 3 && n < 5 ? 1 / 0 : pow2(3), previous + 1}",
                         1);
  const int wanted[] = {-3, 7, -1, 7, 4, 0, 3, 8, 9};
  for (int i = 0; i < COUNT_OF(wanted); i++)
    assert_int_equal(cases.items->before[0][i].i, wanted[i]);
}

static void random_values_follow_the_seed(void **state) {
  (void)state;
  enum { N = 60 };
  const Value *runs[3];
  for (int i = 0; i < 3; i++)
    runs[i] = cases_of(LAUNCH, "n = 60; in = shuffled", i / 2).items->before[0];
  uint64_t seen = 0;
  int changed = 0;
  for (int i = 0; i < N; i++) {
    assert_int_equal(runs[0][i].i, runs[1][i].i);
    changed += runs[0][i].i != runs[2][i].i;
    seen |= UINT64_C(1) << runs[0][i].i;
  }
  assert_true(changed > N / 2);
  assert_int_equal(seen, (UINT64_C(1) << N) - 1);
}

static void mistakes_are_named_with_their_lines(void **state) {
  (void)state;
  enum { CASES_LINE = LAUNCH_LINE + 6, LIMITS_LINE = CASES_LINE + 8 };
  static const struct {
    const char *launch, *cases, *limits, *cause;
    int line;
  } MISTAKES[] = {
      {"input long in[n] = 1", "n = 1", "", "expected a type", LAUNCH_LINE},
      {"input int in[n]", "n = 1", "", "the input's values", LAUNCH_LINE},
      {"\nint in[n]", "n = 1", "", "input, output, scratch", LAUNCH_LINE + 1},
      {"output int out[n]", "n = 1", "", "nothing is launched", LAUNCH_LINE - 1},
      {"k<<<1, n>>>(n)", "n = 1", "", "nothing is compared", LAUNCH_LINE - 1},
      {LAUNCH, "n = 1; inn = 0", "", "no use for inn", CASES_LINE},
      {LAUNCH, "N = 1", "", "no use for N", CASES_LINE},
      {LAUNCH, "n = 1 2", "", "between values", CASES_LINE},
      {LAUNCH, "n = sqrt(4)", "", "no function sqrt", CASES_LINE},
      {LAUNCH, "n = 1 / 0", "", "divides by 0", CASES_LINE},
      {LAUNCH, "n = 3; in = {1, 2}", "", "its list has 2", CASES_LINE},
      {LAUNCH, "in = 1", "", "n has no value", LAUNCH_LINE},
      {LAUNCH, "n = 0", "", "from 1 to", LAUNCH_LINE},
      {LAUNCH, "n = 2000", "", "from 1 to 1,024", LAUNCH_LINE + 2},
      {LAUNCH, "n = 1", "depth <= 3", "work, span", LIMITS_LINE},
      {LAUNCH, "n = 1", "span < 3", "\"<=\"", LIMITS_LINE},
  };
  for (int i = 0; i < COUNT_OF(MISTAKES); i++) {
    Error error;
    const Exercise *exercise =
        parse(text_of(MISTAKES[i].launch, MISTAKES[i].cases, MISTAKES[i].limits), &error);
    assert_false(exercise && cases_make(test_arena(), &exercise->setup, 1, &(Cases){0}, &error));
    assert_contains(error.message, MISTAKES[i].cause);
    assert_int_equal(error.line, MISTAKES[i].line);
  }
  Error error;
  assert_null(parse("# A\n## Starter\n```\nx\n```", &error));
  assert_contains(error.message, "## Launch");
  assert_null(parse("# A\n\n## Limit\n", &error));
  assert_int_equal(error.line, 3);
}

static void every_built_in_file_is_listed_and_in_the_manual(void **state) {
  (void)state;
  Arena *arena = test_arena();
  NameArray names = exercise_names(arena);
  int files = 0;
  for (const Resource *resource = RESOURCES; resource->path; resource++)
    files += text_starts_with(resource->path, "assets/exercises/") &&
             text_ends_with(resource->path, ".md");
  assert_int_equal(names.count, files);
  Error error;
  FileContents manual;
  assert_true(file_read(arena, UPSWEEP_SOURCE_DIR "/docs/exercises.md", EXERCISE_MOST_BYTES,
                        &manual, &error));
  for (int i = 0; i < names.count; i++) {
    if (!exercise_open(arena, names.items[i], &error)) fail_msg("%s", error.message);
    assert_contains(manual.bytes, arena_printf(arena, "`%s`", names.items[i]));
  }
  assert_null(exercise_open(arena, "block-scam", &error));
  assert_contains(error.message, "did you mean block-scan?");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_file_from_windows_reads_as_the_clean_one),
      cmocka_unit_test(cases_are_every_combination_from_the_smallest),
      cmocka_unit_test(formulas_count_as_c_does),
      cmocka_unit_test(random_values_follow_the_seed),
      cmocka_unit_test(mistakes_are_named_with_their_lines),
      cmocka_unit_test(every_built_in_file_is_listed_and_in_the_manual),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
