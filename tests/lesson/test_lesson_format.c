// The lesson format: the manual's example, what is accepted, and how mistakes are reported.
#include <string.h>

#include "base/file.h"
#include "base/random.h"
#include "base/resource.h"
#include "base/text.h"
#include "lesson/another.h"
#include "lesson/course.h"
#include "lesson/view.h"
#include "support/testing.h"

#define FIGURE(words) "```figure\n" words "\n```\n"
#define QUESTION(words) "```question\n" words "\n```\n"
#define START "# T\n## P\n" FIGURE("blelloch")  // Five lines.

static const Lesson *parse(const char *text, Error *error) {
  return lesson_parse(test_arena(), "my.md", text, strlen(text), error);
}

static PageView view_of(const Page *page) {
  PageRuns runs;
  PageView view = {0};
  Error error = {0};
  if (!page_run(test_arena(), page, BACKEND_CPU, NULL, &runs, &error) ||
      !view_make(test_arena(), page, &runs, &view, &error))
    fail_msg("%s", error.message);
  return view;
}

static const Page *first_page(const char *source) {
  Error error = {0};
  const Lesson *lesson = parse(source, &error);
  assert_string_equal(error.message, "");
  return &lesson->pages.items[0];
}

static const char *filled(const char *source) {
  const Page *page = first_page(source);
  return prose_plain(test_arena(), &page->text, view_of(page).values);
}

static void the_manuals_example_works(void **state) {
  (void)state;
  FileContents manual;
  Error error = {0};
  assert_true(file_read(test_arena(), UPSWEEP_SOURCE_DIR "/docs/writing-lessons.md", 1 << 20,
                        &manual, &error));
  const char *start = strstr(manual.bytes, "````markdown\n") + strlen("````markdown\n");
  const char *example = arena_strndup(test_arena(), start, (size_t)(strstr(start, "````") - start));
  assert_contains(filled(example), "5 2 8 1 is 8. Finding it took 3 comparisons");
  const Lesson *lesson = parse(example, &error);
  assert_true(lesson->pages.count == 2 && lesson->cards.count == 1);
  assert_string_equal(view_of(&lesson->pages.items[1]).quiz.summary, "The answer is 5, 8.");
}

static void values_are_filled_in_from_runs(void **state) {
  (void)state;
  assert_string_equal(
      filled(START "{work} {span} {work@2} {s[3]@2} / {s@up-sweep} / {s@6} / {output[7]} {op}"),
      "14 6 2 11 / 25 / 0 4 11 16 / 22 add");
  assert_string_equal(filled(START "{work of\nblelloch -n 1024} \\{work} `{work}` &amp;"),
                      "2,046 {work} {work} &");
  assert_string_equal(
      filled("# T\n## P\n" FIGURE(
          "hillis-steele blelloch\n  --input '1 2 3 4' --op=mul") "{work of blelloch} {output}"),
      "6 1 2 6 24");
  assert_string_equal(filled(START "1. one\n2. two\n   - deep\n\nend"),
                      "1. one\n2. two\n• deep\nend");
}

static void a_tables_shape_is_read_from_its_run(void **state) {
  (void)state;
#define SHAPE "{input-rows} {input-cols} {input-min} {input-max}"
  assert_string_equal(filled("# T\n## P\n" FIGURE("runs-join --input '-2 3 / 1 3 9'") SHAPE),
                      "2 3 -2 9");
  assert_string_equal(filled("# T\n## P\n" FIGURE("bars runs-join --rows 64 --cols 4") SHAPE),
                      "64 4 0 7");
  assert_string_equal(filled(START SHAPE), "1 8 0 7");
}

static void slides_leave_out_words_for_the_window(void **state) {
  (void)state;
  static const char SOURCE[] = START
      "[Press **P**.](only:window) One[, {n}](only:window). [Two](only:window) [three](x).\n\n"
      "[Four.](only:window)";
  assert_string_equal(filled(SOURCE), "Press P. One, 8. Two three.\nFour.");
  Prose shown = prose_for_slides(test_arena(), &first_page(SOURCE)->text);
  assert_string_equal(prose_plain(test_arena(), &shown, NULL), "One. three.");
}

static Page another_of(const char *source) {
  const Page *page = first_page(source);
  PageRuns runs;
  Page another;
  assert_true(page_run(test_arena(), page, BACKEND_CPU, NULL, &runs, &(Error){0}));
  assert_true(another_page(test_arena(), page, &runs, 1, &another, &(Error){0}));
  return another;
}

static void another_one_keeps_only_words_that_stay_true(void **state) {
  (void)state;
  Page page = another_of(START "Words.\n" QUESTION("predict s@2") "?");
  assert_true(text_equal(page.title, "P") && page.text.count == 1);
  page = another_of(
      "# T\n## P\n" FIGURE("bars blelloch sklansky -n 64") "Words.\n" QUESTION("best") "?");
  assert_true(text_equal(page.title, "Another one") && page.text.count == 0);
  page = another_of("# T\n## P\n" FIGURE("reduce --input '1.5 2' --fixed-text")
                        QUESTION("predict output") "?\n\n> Why.");
  assert_int_equal(page.question.explanation.count, 0);
  assert_string_equal(words_value(&page.exhibit.words, "input"), "2.0 1.5");
  assert_false(another_exists(
      first_page("# T\n## P\n" FIGURE("reduce --ask-once") QUESTION("predict output") "?")));
  assert_false(another_exists(first_page(START QUESTION("predict work") "?")));
}

static void another_one_asks_about_another_thread_if_the_prompt_can_follow(void **state) {
  (void)state;
  Page page = another_of(START QUESTION("reads --thread 1 --step 1") "{thread of question}?");
  PageView view = view_of(&page);
  assert_string_equal(prose_plain(test_arena(), &page.question.prompt, view.values), "3?");
  assert_string_equal(view.quiz.summary, "Thread 3 reads s[6] and s[7].");
  page = another_of(START QUESTION("reads --thread 1 --step 1") "1?");
  assert_string_equal(view_of(&page).quiz.summary, "Thread 1 reads s[2] and s[3].");
}

static void a_run_that_is_asked_about_is_kept_for_drawing_if_it_can_be_drawn(void **state) {
  (void)state;
  Quiz quiz = view_of(first_page(START QUESTION("predict span of blelloch -n 64") "?")).quiz;
  assert_true(quiz.side_run && quiz.side_run->steps.count == 14);
  quiz = view_of(first_page(START QUESTION("predict span of blelloch-global -n 8192") "?")).quiz;
  assert_null(quiz.side_run);
  assert_string_equal(quiz.summary, "The answer is 26.");
}

static void a_pasted_command_is_a_figure(void **state) {
  (void)state;
  assert_string_equal(filled("# T\n## P\n" FIGURE("upsweep show blelloch --input “1 2”") "{input}"),
                      "1 2");
}

static void markdown_that_cannot_be_shown_is_pointed_out(void **state) {
  (void)state;
  const Lesson *lesson =
      parse(START "![a](a.png)\n\nb\n| a |\n|---|\n\n$O(\\lgo n)$\n\n$5 or $6, `|--`", &(Error){0});
  assert_int_equal(lesson->notices.count, 3);
  assert_contains(lesson->notices.items[0],
                  "my.md:6: a picture is left out: there is no file a.png");
  assert_contains(lesson->notices.items[1], "my.md:8: a lesson cannot show a table");
  assert_contains(lesson->notices.items[2], "my.md:12: a lesson cannot show a formula with \\lgo,");
}

static void an_open_question_is_not_captioned_with_the_step_before(void **state) {
  (void)state;
  Quiz quiz = view_of(first_page(START QUESTION("predict s@6") "?")).quiz;
  assert_string_equal(quiz_disguise(test_arena(), &quiz, quiz.analysis)->steps.items[5].caption,
                      "Next step: down-sweep, stride 2.");
  assert_contains(quiz.analysis ? quiz.analysis->steps.items[5].caption : "", "stride 4");
}

static void a_page_plays_on_only_from_its_input_or_when_told_to(void **state) {
  (void)state;
  assert_int_equal(view_of(first_page(START)).final_frame, 7);
  assert_int_equal(view_of(first_page("# T\n## P\n" FIGURE("blelloch --step 4"))).final_frame, 4);
  assert_int_equal(
      view_of(first_page("# T\n## P\n" FIGURE("blelloch --step 4 --play"))).final_frame, 7);
}

static void a_schedule_runs_on_the_cpu_whatever_the_reader_asked_for(void **state) {
  (void)state;
  const Lesson *lesson =
      parse("# T\n## P\n" FIGURE("reduce --drop-barrier 2 --schedule reverse"), &(Error){0});
  assert_true(view_check_lesson(lesson, BACKEND_CUDA, NULL, &(Error){0}));
}

static void a_byte_order_mark_and_other_line_ends_are_taken(void **state) {
  (void)state;
  assert_string_equal(
      filled("\xEF\xBB\xBF# T\r\n## P\r\n```figure\r\nblelloch -n 4\r\n```\r\nn is\r\n{n}\r\n"),
      "n is 4");
  Error error = {0};
  assert_int_equal(parse("#\u00A0T\n## P\nOne.\n\n##\u00A0Q\nTwo.\n", &error)->pages.count, 2);
  assert_null(
      parse("\xEF\xBB\xBF# T\r\n\r\n## P\r```figure\r\nblelloch\r\n--op plus\r\n```\r\n", &error));
  assert_contains(error.message, "my.md:6: --op takes");
  assert_null(lesson_parse(test_arena(), "my.md", "\xFF\xFE#\0 \0", 6, &error));
  assert_contains(error.message, "my.md:1: this is not UTF-8");
}

static void mistakes_name_file_line_and_cause(void **state) {
  (void)state;
  static const char *const CASES[][2] = {
      {"", ":1: a lesson starts with"},
      {"# T\n\nwords", ":1: a lesson needs a page"},
      {"# T\n\n## P\n{work}", ":4: this figure has no one run"},
      {"# T\n## P\n" FIGURE("none --step 1"), ":4: none stands alone"},
      {"# T\n## P\n" FIGURE("blelock"), ":4: there is no algorithm \"blelock\"; did you mean"},
      {"# T\n## P\n" FIGURE(""), ":5: this figure takes 1 to 4"},
      {"# T\n## P\n```figur\nmap\n```\n" FIGURE("map"), ":3: write ```figure alone"},
      {"# T\n## P\n" FIGURE("map\n--inptu 3"), ":5: a run on a page has no option --inptu"},
      {"# T\n## P\n" FIGURE("map --input 1 2"), ":4: \"2\" follows the value of --input"},
      {"# T\n## P\n" FIGURE("map --input \"1 2"), ":4: a quote is opened"},
      {"# T\n## P\n" FIGURE("map --op max"), ":4: --op does not apply to map"},
      {"# T\n## P\n" FIGURE("map --file -"), ":4: a lesson holds its own numbers"},
      {"# T\n## P\n" FIGURE("map --input \"1 x\""), ":4: "},
      {"# T\n## P\n" FIGURE("map --step 9"), ":4: map has no step \"9\""},
      {"# T\n## P\n" FIGURE("map --light work"), ":4: --light takes written cells"},
      {"# T\n## P\n" FIGURE("cost --plot pie"), ":4: --plot takes"},
      {START FIGURE("map"), ":6: a page has one figure"},
      {START "## P\n", ":6: an earlier page has this title"},
      {START "one\ntwo {work\n", ":7: this { has no }"},
      {START "one\n{wrok}",
       ":7: blelloch has no value or array \"wrok\" by step 7; did you mean work?"},
      {START "The set {1, 2}", ":6: {1, 2} is not a value"},
      {START "{s[8]}", ":6: s has 8 cells"},
      {START "{s[x]}", ":6: \"s[x]\" is not a value"},
      {START "{work of map}", ":6: map is not in this page's figure"},
      {START "{n of question}", ":6: \"of question\""},
      {START "{work of blelloch -n 5000}", ":6: "},
      {START QUESTION("guess") "?", ":7: a question starts with predict"},
      {START QUESTION("predict s@1"), ":7: write what the question asks"},
      {START QUESTION("predict in[0]") "?", ":7: the figure shows this from the start"},
      {START QUESTION("reads --thread 3 --step 3") "?", ":7: thread 3 reads no cell"},
      {START QUESTION("best") "?", ":7: best stands alone"},
      {START "## Review\n### Front\n", ":7: this card has no answer"},
      {START "## Review\n### Front\n{work}", ":8: only a page has values"},
  };
  for (int i = 0; i < COUNT_OF(CASES); i++) {
    Error error = {0};
    const Lesson *lesson = parse(CASES[i][0], &error);
    assert_false(lesson && view_check_lesson(lesson, BACKEND_CPU, NULL, &error));
    assert_int_equal(error.kind, ERROR_INPUT);
    assert_contains(error.message, arena_printf(test_arena(), "my.md%s", CASES[i][1]));
  }
}

static void answers_are_read_as_people_type_them(void **state) {
  (void)state;
  Verdict verdict;
  Error error = {0};
  Quiz quiz = view_of(first_page(START QUESTION("predict work of blelloch -n 1024") "?")).quiz;
  assert_true(quiz_check(test_arena(), &quiz, &(Answer){.typed = " 2,046"}, &verdict, &error) &&
              verdict.right);
  quiz = view_of(first_page(START QUESTION("predict s@2") "?")).quiz;
  assert_true(quiz_check(test_arena(), &quiz, &(Answer){.typed = "11, 14"}, &verdict, &error) &&
              verdict.right);
  assert_true(quiz_check(test_arena(), &quiz, &(Answer){.typed = "11 15"}, &verdict, &error));
  assert_contains(verdict.message, "s[7] = 5 + 9 = 14, the sum of inputs 4 to 7");
  assert_true(verdict.marks.items[0].kind == MARK_LIT && verdict.marks.items[1].kind == MARK_RIGHT);
  assert_false(quiz_check(test_arena(), &quiz, &(Answer){.typed = "11"}, &verdict, &error));
  assert_contains(error.message, "type two numbers");
  assert_false(quiz_check(test_arena(), &quiz, &(Answer){.typed = "ten 4"}, &verdict, &error));
  assert_true(text_starts_with(error.message, "\"ten\" is not"));
}

static void a_lesson_cut_or_garbled_anywhere_is_read_or_refused(void **state) {
  (void)state;
  const Resource *file = resource_find("lessons/09-blelloch.md");
  Random random = {1};
  for (int i = 0; i < 600; i++) {
    Arena *arena = arena_new();
    char *text = arena_copy(arena, file->bytes, file->size);
    static const char SIGNS[] = "{}`#>-\"\n[]@ \\*\xC3";
    for (int j = 0; j < 3; j++)
      text[random_below(&random, (int)file->size)] =
          SIGNS[random_below(&random, COUNT_OF(SIGNS) - 1)];
    size_t size = i % 2 ? file->size : (size_t)random_below(&random, (int)file->size);
    Error error = {0};
    if (!lesson_parse(arena, "my.md", text, size, &error)) assert_true(error.line > 0);
    arena_free(arena);
  }
}

static void lessons_are_found_by_name_number_or_path(void **state) {
  (void)state;
  Error error = {0};
  assert_string_equal(course_open(test_arena(), "9", &error)->name, "blelloch");
  assert_null(course_open(test_arena(), "reducton", &error));
  assert_contains(error.message, "did you mean reduction?");
  const char *path = arena_printf(test_arena(), "%s/my.md", test_folder());
  assert_null(course_open(test_arena(), path, &error));
  assert_true(file_write(path, START, strlen(START), &error));
  assert_string_equal(course_open(test_arena(), path, &error)->title, "T");
  path = arena_printf(test_arena(), "%s/caf\xE9.md", test_folder());
  assert_true(file_write(path, START, strlen(START), &error));
  assert_contains(course_open(test_arena(), path, &error)->name, "caf\uFFFD.md");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_manuals_example_works),
      cmocka_unit_test(values_are_filled_in_from_runs),
      cmocka_unit_test(a_tables_shape_is_read_from_its_run),
      cmocka_unit_test(slides_leave_out_words_for_the_window),
      cmocka_unit_test(another_one_keeps_only_words_that_stay_true),
      cmocka_unit_test(another_one_asks_about_another_thread_if_the_prompt_can_follow),
      cmocka_unit_test(a_run_that_is_asked_about_is_kept_for_drawing_if_it_can_be_drawn),
      cmocka_unit_test(a_pasted_command_is_a_figure),
      cmocka_unit_test(markdown_that_cannot_be_shown_is_pointed_out),
      cmocka_unit_test(an_open_question_is_not_captioned_with_the_step_before),
      cmocka_unit_test(a_page_plays_on_only_from_its_input_or_when_told_to),
      cmocka_unit_test(a_schedule_runs_on_the_cpu_whatever_the_reader_asked_for),
      cmocka_unit_test(a_byte_order_mark_and_other_line_ends_are_taken),
      cmocka_unit_test(mistakes_name_file_line_and_cause),
      cmocka_unit_test(answers_are_read_as_people_type_them),
      cmocka_unit_test(a_lesson_cut_or_garbled_anywhere_is_read_or_refused),
      cmocka_unit_test(lessons_are_found_by_name_number_or_path),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
