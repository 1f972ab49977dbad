// What a wrong answer is told, and the glossary.
#include <string.h>

#include "base/text.h"
#include "lesson/glossary.h"
#include "lesson/hints.h"
#include "lesson/view.h"
#include "support/testing.h"

static const char *source_of(const char *figure, const char *question, const char *hints) {
  return arena_printf(
      test_arena(),
      "# T\n## P\n```figure\n%s\n```\n```question\n%s\n```\nWhat?\n```hints\n%s\n```\n", figure,
      question, hints);
}

static LivePage run(const char *figure, const char *question, const char *hints) {
  const char *source = source_of(figure, question, hints);
  Error error = {0};
  LivePage live = {0};
  const Lesson *lesson = lesson_parse(test_arena(), "my.md", source, strlen(source), &error);
  if (!lesson ||
      !view_run_page(test_arena(), lesson->pages.items, BACKEND_CPU, NULL, &live, &error))
    fail_msg("%s", error.message);
  return live;
}

static const char *told(const LivePage *live, Answer answer) {
  Arena *arena = test_arena();
  Verdict verdict;
  assert_true(quiz_check(arena, &live->view.quiz, &answer, &verdict, &(Error){0}));
  assert_false(verdict.right);
  HintGiven hint = hint_for(arena, live->page, live->view.values, &live->view.quiz, &answer, true);
  return arena_printf(arena, "%s|%s", hint.mistake ? hint.mistake : "",
                      prose_plain(arena, &hint.advice, live->view.values));
}

static void a_run_names_the_likely_mistake(void **state) {
  (void)state;
  static const char *const CASES[][4] = {
      {"blelloch --input '3 1 7 2'", "predict output", "3 4 11 13", "That is the inclusive scan"},
      {"hillis-steele --input '3 1 7 2'", "predict output", "0 3 4 11",
       "That is the exclusive scan"},
      {"pack --input '3 1 2 5' --keep odd", "predict address", "1 2 2 3", "the inclusive scan"},
      {"map --input '1 2 3'", "predict output", "0 1 4", "The first number is not right"},
      {"map --input '1 2 3'", "predict output", "9 4 1", "in another order"},
      {"map --input '1 2 3'", "predict output", "1 4 6", "The first two numbers are right"},
      {"blelloch", "predict span of blelloch -n 64", "126", "That is the work"},
      {"blelloch", "predict work of blelloch -n 64", "12", "That is the span"},
      {"blelloch", "predict work of blelloch -n 64", "500", "too high"},
      {"blelloch --input '3 1 7 2'", "predict s[3]@2", "9", "holds before the step"},
      {"blelloch --input '3 1 7 2'", "predict s[3]@2", "4", "That is s[1] alone"},
      {"gather --input '10 20 30' --with '2 0 1'", "predict out[0]@1", "2", "the index in with[0]"},
      {"reduce-interleaved --input '9 4 3 1' --op sub", "predict output", "1",
       "a plain loop gives"},
  };
  for (int i = 0; i < COUNT_OF(CASES); i++) {
    LivePage live = run(CASES[i][0], CASES[i][1], "");
    assert_contains(told(&live, (Answer){.typed = CASES[i][2]}), CASES[i][3]);
  }
}

static void wrong_cells_and_choices_are_told_why(void **state) {
  (void)state;
  LivePage live = run("stencil --input '2 8 4 0 6'", "reads --thread 3 --step 1", "");
  const Quiz *quiz = &live.view.quiz;
  Answer answer = {0};
  for (int i = 1; i < quiz->cells.count; i++)
    quiz_toggle(test_arena(), quiz, &answer, quiz->cells.items[i]);
  assert_contains(told(&live, answer), "Right so far, but it reads two cells");
  quiz_toggle(test_arena(), quiz, &answer, quiz->witness);
  assert_contains(told(&live, answer), "out[3]. The thread writes at that index");

  live = run("stencil", "pattern", "- **scatter**: Not that.");
  assert_contains(told(&live, (Answer){.choice = 0}), "In a map");
  assert_string_equal(told(&live, (Answer){.choice = 2}), "|Not that.");
  live = run("bars scan-serial blelloch -n 8 --counter work", "best", "");
  assert_contains(told(&live, (Answer){.choice = 1}), "Blelloch can be beaten (work:\u00A014)");
}

static void an_authors_hint_for_an_answer_comes_first(void **state) {
  (void)state;
  LivePage live = run("map --input '1 2 3'", "predict out[2]@1",
                      "- Square {in[2]}.\n- {out[1]}: That is `out[1]`.\n- **6**: Not *twice*.");
  assert_string_equal(told(&live, (Answer){.typed = "4"}), "|That is out[1].");
  assert_string_equal(told(&live, (Answer){.typed = " 6.0"}), "|Not twice.");
  assert_string_equal(told(&live, (Answer){.typed = "7"}), "That is too low.|Square 3.");
}

static void mistakes_in_hints_and_exercises_name_their_line(void **state) {
  (void)state;
  const char *const CASES[][2] = {
      {source_of("map", "predict output", "- Fine.\n- {work of nothing}: No."), "my.md:12: "},
      {"# T\n## P\n```hints\nA\n```\n", "my.md:3: hints come after their question"},
      {"# T\n## P\n```exercise\none two\n```\n", "my.md:4: a page offers one exercise"},
      {"# T\n## P\n```exercise\nvector-sub\n```\n", "my.md:4: there is no exercise"},
  };
  for (int i = 0; i < COUNT_OF(CASES); i++) {
    Error error = {0};
    assert_null(lesson_parse(test_arena(), "my.md", CASES[i][0], strlen(CASES[i][0]), &error));
    assert_contains(error.message, CASES[i][1]);
  }
}

static Glossary glossary_of(Course *course) {
  Glossary glossary;
  assert_true(course_read(test_arena(), course, &(Error){0}));
  assert_true(glossary_read(test_arena(), course, &glossary, &(Error){0}));
  return glossary;
}

static const char *terms_in(const Glossary *glossary, const char *text, Font font) {
  Text found = {.arena = test_arena()};
  for (int at = 0, length; text[at]; at += length ? length : 1) {
    const Term *term = glossary_term_at(glossary, text, at, font, &length);
    if (term) text_printf(&found, "%s;", term->name);
  }
  return text_string(&found);
}

static void terms_are_found_by_any_of_their_names(void **state) {
  (void)state;
  Course course;
  Glossary glossary = glossary_of(&course);
  assert_string_equal(
      terms_in(&glossary,
               "Prefix sums, stream compaction, a combiner, work items, a work group, depth",
               FONT_REGULAR),
      "scan;pack;operator;thread;block;span;");
  assert_string_equal(terms_in(&glossary, "Warps' bank conflicts; launches", FONT_REGULAR),
                      "warp;bank conflict;launch;");
  assert_string_equal(terms_in(&glossary, "Does it work? A spanner, a plane", FONT_REGULAR), "");
  assert_string_equal(terms_in(&glossary, "It does less work.", FONT_REGULAR), "work;");
  assert_string_equal(terms_in(&glossary, "tile[threadIdx.x]", FONT_MONO), "threadIdx;");
}

static void every_word_that_a_lesson_defines_is_in_the_glossary(void **state) {
  (void)state;
  // These name one lesson's own things, or a part of its screen.
  static const char OWN_WORDS[] =
      "depends indices interleaved sequential children publishes run range join Sklansky's Brent "
      "Your first";
  Course course;
  Glossary glossary = glossary_of(&course);
  for (int i = 0; i < course.count; i++)
    for (int page = 0; page < course.items[i]->pages.count; page++) {
      const Prose *prose = &course.items[i]->pages.items[page].text;
      for (int block = 0; block < prose->count; block++)
        for (int j = 0; j < prose->items[block].spans.count; j++) {
          const ProseSpan *span = &prose->items[block].spans.items[j];
          if (!span->text || span->font != FONT_BOLD || *terms_in(&glossary, span->text, FONT_BOLD))
            continue;
          if (!text_is_among(arena_strndup(test_arena(), span->text, strcspn(span->text, " ")),
                             OWN_WORDS))
            fail_msg("the glossary lacks \"%s\"", span->text);
        }
    }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_run_names_the_likely_mistake),
      cmocka_unit_test(wrong_cells_and_choices_are_told_why),
      cmocka_unit_test(an_authors_hint_for_an_answer_comes_first),
      cmocka_unit_test(mistakes_in_hints_and_exercises_name_their_line),
      cmocka_unit_test(terms_are_found_by_any_of_their_names),
      cmocka_unit_test(every_word_that_a_lesson_defines_is_in_the_glossary),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
