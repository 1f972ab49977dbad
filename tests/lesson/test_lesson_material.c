// A lecturer's own material: formulas, tables, links, pictures, choices, notes, runs and packs.
#include <stdlib.h>
#include <string.h>

#include "../figure/legible.h"
#include "base/file.h"
#include "export/lesson_deck.h"
#include "lesson/course.h"
#include "lesson/view.h"
#include "paint/fonts.h"

#define FIGURE(words) "```figure\n" words "\n```\n"
#define CHOOSE "```question\nchoose\n```\nWhich?\n\n"
#define START "# T\n## P\n"
#define LECTURE UPSWEEP_SOURCE_DIR "/assets/lecture/"
#define TABLE "| a | b |\n| --- | --: |\n| 1 | one two three four five six |\n| 2 | |\n| 3 | x |\n"

// As if it lay beside the example lecture.
static const Lesson *parse(const char *text, Error *error) {
  return lesson_parse(test_arena(), LECTURE "my.md", text, strlen(text), error);
}

static const LivePage *run_pages(const Lesson *lesson, Error *error) {
  const LivePage *pages =
      lesson ? view_run_lesson(test_arena(), lesson, BACKEND_CPU, NULL, error) : NULL;
  if (!pages) fail_msg("%s", error->message);
  return pages;
}

static const LivePage *live_page(const char *text) {
  Error error = {0};
  return run_pages(parse(text, &error), &error);
}

static const char *filled(const char *text) {
  const LivePage *live = live_page(text);
  return prose_plain(test_arena(), &live->page->text, live->view.values);
}

static const char *page_of(const char *text) {
  return arena_printf(test_arena(), START FIGURE("blelloch") "%s", text);
}

static void dollar_signs_that_make_no_formula_stay_text(void **state) {
  (void)state;
  static const char *const KEPT[] = {
      "It costs $5.",
      "$5 and $6",
      "$5-$6 or $5,$6",
      "5$ or 6$",
      "US$5 to US$ 6",
      "$HOME/$USER",
      "$a/$b",
      "$ 5 $",
      "$$ or $$$",
      "$5 each, or 20$ for five",
      "$1,000 (or $900)",
      "[ ] not a choice",
      "a | b",
  };
  for (int i = 0; i < COUNT_OF(KEPT); i++) assert_string_equal(filled(page_of(KEPT[i])), KEPT[i]);
  assert_string_equal(filled(page_of("\\$x\\$ `$y$` ${work} ${span}$ **$5** and *$6*")),
                      "$x$ $y$ $14 $6$ $5 and $6");
  assert_string_equal(filled(page_of("$5\n\n6$\n\n```\n$x$\n```")), "$5\n6$\n$x$\n");
  assert_string_equal(filled(page_of("- [x] done")), "• [x] done");
}

static void a_formula_is_not_read_as_markdown_or_values(void **state) {
  (void)state;
  assert_string_equal(filled(page_of("$a*b*c_{n}$, $5 for the $n$th: {work}")),
                      "a ∗ b ∗ c_n, $5 for the nth: 14");
  assert_string_equal(filled(page_of("> So\n> $$\n> a +\n> \\{b\\}\n> $$\n> then.")),
                      "So \na + {b}\nthen.");
  assert_true(live_page(START "$$x$$")->page->text.items->is_formula);
  const Lesson *lesson = parse(START "\n$\\foo{x}$", &(Error){0});
  assert_contains(lesson->notices.items[0], "my.md:4: a lesson cannot show a formula with \\foo");
  assert_string_equal(prose_plain(test_arena(), &lesson->pages.items->text, NULL), "$\\foo{x}$");
}

static void only_web_and_mail_addresses_are_links(void **state) {
  (void)state;
  const ProseSpan *spans =
      live_page(START
                "[a](<HTTPS://x.org/é 'b'?c=1&amp;d=%20>)[b](javascript:x)[c](file:///x)<a@x.org>")
          ->page->text.items->spans.items;
  assert_string_equal(spans[0].link, "HTTPS://x.org/%C3%A9%20%27b%27?c=1&d=%20");
  assert_true(!spans[1].link && !spans[2].link);
  assert_string_equal(spans[3].link, "mailto:a@x.org");
}

static Scene *drawn(const Prose *prose, float width) {
  const Theme *theme = theme_find(NULL, &(Error){0});
  Scene *scene = scene_new(test_arena(), fonts_measure, width, 0, theme->background);
  scene->height =
      prose_draw(scene, theme, (Rect){0, 0, width, 0}, prose, (ProseStyle){NULL, 20, theme->text});
  return scene;
}

static void a_table_wraps_to_fit_and_a_part_of_it_keeps_its_heading(void **state) {
  (void)state;
  const Prose *text = &live_page(START "Before.\n\n" TABLE "\n```\nx\ny\n```")->page->text;
  assert_int_equal(prose_pieces(text), 6);
  Prose part = prose_slice(test_arena(), text, 2, 3), whole = prose_slice(test_arena(), text, 1, 3);
  assert_string_equal(prose_plain(test_arena(), &part, NULL), "a | b\n2 | \n3 | x\nx\n");
  assert_true(drawn(&part, 900)->shapes.items->bounds.width ==
              drawn(&whole, 900)->shapes.items->bounds.width);
  const Scene *narrow = drawn(&whole, 180);
  label = "a narrow table";
  assert_texts_readable(narrow, (Rect){0, 0, narrow->width, narrow->height});
  assert_true(narrow->height > drawn(&whole, 900)->height);
}

static void a_picture_that_cannot_be_shown_leaves_its_words_and_a_notice(void **state) {
  (void)state;
  const Lesson *lesson = parse(
      START
      "![a {b}](tiles.png)\n\n![c](scan.cu)\n\n![d](https://x.org/d.png)\n\n![](./blur%2Ejpg)",
      &(Error){0});
  const Prose *text = &lesson->pages.items->text;
  assert_true(text->items[0].picture && !text->items[1].picture && text->items[3].picture->is_jpeg);
  assert_string_equal(drawn(text, 500)->shapes.items->text, "a {b}");
  assert_contains(lesson->notices.items[0], "my.md:5: a picture is left out: scan.cu is not a PNG");
  assert_contains(lesson->notices.items[1], "nothing is downloaded");
  assert_int_equal(lesson->attachments.files.count, 2);
}

static void each_choice_has_its_own_feedback(void **state) {
  (void)state;
  const LivePage *live =
      live_page(page_of(CHOOSE "- [ ] $2^3$\n  > No: {n}.\n- [X] {work}\n\n  More.\n\n  > Yes.\n- "
                               "[x] c\n\n> So.\n\n```notes\nAsk {span}.\n```"));
  const Quiz *quiz = &live->view.quiz;
  const char *const *values = live->view.values;
  assert_string_equal(quiz->choices.items[0].text, "2³");
  assert_string_equal(quiz->choices.items[1].text, "14\nMore.");
  assert_string_equal(prose_plain(test_arena(), quiz->choices.items[0].feedback, values), "No: 8.");
  assert_string_equal(prose_plain(test_arena(), &live->page->question.explanation, values), "So.");
  assert_string_equal(prose_plain(test_arena(), &live->page->notes, values), "Ask 6.");
  assert_string_equal(quiz->summary, "The answer is choice 2 or 3.");
  for (int i = 0; i < 3; i++) {
    Verdict verdict;
    assert_true(quiz_check(test_arena(), quiz, &(Answer){.choice = i}, &verdict, &(Error){0}));
    assert_int_equal(verdict.right, i > 0);
  }
}

static void a_program_or_a_saved_run_has_values_and_questions(void **state) {
  (void)state;
  assert_string_equal(
      filled(START FIGURE(
          "program scan.cu") "{blocks} {threads} {x[7]} / {x@1} / {printed} {findings} {race}"),
      "1 8 25 / 4 8 7 4 5 7 9 / total 25 0 no");
  assert_string_equal(filled(START FIGURE("program scan.cu --drop-barrier 1") "{race} {findings}"),
                      "yes 1");
  assert_string_equal(filled(START FIGURE("recorded sixteen.upsweep") "{work} {work of blelloch}"),
                      "49 30");
  assert_string_equal(
      live_page(
          START FIGURE("recorded scan.cu.upsweep") "```question\nreads --thread 5 --step 2\n```\n?")
          ->view.quiz.summary,
      "Thread 5 reads x[5] and x[3].");
}

static void mistakes_name_line_and_cause(void **state) {
  (void)state;
  static const char *const CASES[][2] = {
      {START "Die gr\xF6\xDFte", ":3: this is not UTF-8 text; save it as UTF-8"},
      {START "\r\n\r\xE2\x82", ":5: this is not UTF-8"},
      {START CHOOSE "- [x] a", ":4: choose needs a list of 2 to 8"},
      {START CHOOSE "- [ ] a\n- [ ] b", ":4: no choice is marked as right"},
      {START CHOOSE "- [x] a\n- b", ":9: start each choice with"},
      {START CHOOSE "- [x] a\n> Yes.\n- [ ] b", ":10: the quotation above is outside its choice"},
      {START "```notes\n\n{1, 2}\n```", ":5: {1, 2} is not a value"},
      {START "|a|b|c|d|e|f|g|h|i|j|k|l|m|\n|---|---|---|---|---|---|---|---|---|---|---|---|---|",
       ":3: a table may have 12"},
      {START FIGURE("picture none.png"), ":4: there is no file"},
      {START FIGURE("scan.cu"), ":4: write this figure as: program scan.cu"},
      {START FIGURE("program none.cu"), ":4: there is no file"},
      {START FIGURE("program scan.cu -DX"), ":4: scan.cu has no saved run yet"},
      {START FIGURE("program scan.cu -n 4"), ":4: a program on a page has no option -n"},
      {START FIGURE("program scan.cu") "{output}",
       ":6: scan.cu is a whole program, so it has no {output}"},
      {START FIGURE("recorded scan.md"), ":4: scan.md is not a saved run"},
      {START FIGURE("recorded sixteen.upsweep -DX"), ":4: a recorded run cannot be changed"},
      {START FIGURE("recorded sixteen.upsweep") "```question\npredict work\n```\n?",
       ":7: this question needs a figure of one"},
      {START FIGURE("map") "{printed}", ":6: only a program prints"},
  };
  for (int i = 0; i < COUNT_OF(CASES); i++) {
    Error error = {0};
    const Lesson *lesson = parse(CASES[i][0], &error);
    assert_false(lesson && view_check_lesson(lesson, BACKEND_CPU, NULL, &error));
    assert_int_equal(error.kind, ERROR_INPUT);
    assert_contains(error.message, arena_printf(test_arena(), "my.md%s", CASES[i][1]));
  }
  assert_string_equal(filled(START "\xEF\xBF\xBD"), "\uFFFD");
}

static void a_pack_holds_what_its_lesson_names_and_reads_nothing_else(void **state) {
  (void)state;
  Error error = {0};
  const char *path = arena_printf(test_arena(), "%s/a.lesson", test_folder());
  const Lesson *lesson =
      parse(START "![](../lecture/tiles.png) ![](tiles.png) ![](./tiles.png)", &error);
  assert_true(course_pack(test_arena(), lesson, path, &error));
  lesson = course_open(test_arena(), path, &error);
  assert_true(!lesson->notices.count && lesson->pages.items->text.items[0].picture);

  static const char TEXT[] = START FIGURE("picture " LECTURE "tiles.png");
  FileContents pack;
  PackEntry entry = {PACK_TEXT_NAME, {TEXT, strlen(TEXT)}};
  assert_true(pack_encode(test_arena(), (PackEntries){&entry, 1, 1}, &pack, &error));
  assert_null(course_unpack(test_arena(), "b.lesson", pack, &error));
  assert_contains(error.message, "b.lesson:4: b.lesson does not hold");
  assert_null(
      course_unpack(test_arena(), "b.lesson", (FileContents){pack.bytes, pack.size - 9}, &error));
  assert_contains(error.message, "b.lesson is damaged or cut short");

  entry.contents = (FileContents){arena_alloc(test_arena(), 2 << 20), 2 << 20};
  assert_true(pack_encode(test_arena(), (PackEntries){&entry, 1, 1}, &pack, &error));
  assert_null(course_unpack(test_arena(), "b.lesson", pack, &error));
  assert_contains(error.message, "larger than the limit");
}

static void a_pack_brings_its_own_exercise(void **state) {
  (void)state;
  static const char NAME[] = "../exercises/add-ten.md";
  Arena *arena = test_arena();
  Error error = {0};
  const char *folder = test_folder(), *path = arena_printf(arena, "%s/a.lesson", folder);
  setenv("XDG_CACHE_HOME", folder, 1);
  const char *text = arena_printf(arena, START "Write it.\n```exercise\n%s\n```\n", NAME);
  assert_true(course_pack(arena, parse(text, &error), path, &error));
  const char *item = course_exercise_item(arena, course_open(arena, path, &error), NAME, &error);
  FileContents contents;
  assert_true(file_read(arena, item, 1 << 20, &contents, &error));
  assert_contains(contents.bytes, "# Add ten to each number");
  assert_string_equal(file_base_name(item), "add-ten.md");

  // An older pack has it beside itself.
  FileContents pack;
  PackEntry entry = {PACK_TEXT_NAME, {text, strlen(text)}};
  assert_true(pack_encode(arena, (PackEntries){&entry, 1, 1}, &pack, &error));
  assert_string_equal(course_exercise_item(
                          arena, course_unpack(arena, "week/b.lesson", pack, &error), NAME, &error),
                      "week/../exercises/add-ten.md");
}

static Deck deck_of_text(const char *text) {
  Error error = {0};
  const Lesson *lesson = parse(text, &error);
  Deck deck;
  assert_true(deck_of_lesson(test_arena(), lesson, run_pages(lesson, &error), &(ExportOptions){0},
                             &deck, &error));
  return deck;
}

static bool slide_has(const Deck *deck, int index, const char *text) {
  const Scene *scene = deck->frame(deck, test_arena(), index, 1).scene;
  for (int i = 0; i < scene->shapes.count; i++)
    if (is_text(&scene->shapes.items[i]) && strstr(scene->shapes.items[i].text, text)) return true;
  return false;
}

static void a_wide_figure_continues_on_further_slides(void **state) {
  (void)state;
  Deck deck = deck_of_text(START FIGURE("blelloch -n 32 --step last --hide code") "Wide.");
  assert_true(slide_has(&deck, deck.count - 2, "columns 0 to 15"));
  assert_true(slide_has(&deck, deck.count - 1, "columns 16 to 31"));
}

static void a_program_with_no_cells_has_its_code_beside_its_question(void **state) {
  (void)state;
  Deck deck = deck_of_text(START FIGURE("recorded square-zeros") CHOOSE "- [x] A\n- [ ] B\n");
  assert_int_equal(deck.count, 3);
  assert_true(slide_has(&deck, 1, "Which?") && slide_has(&deck, 1, "cudaMalloc"));
}

static void the_example_lecture_is_thirty_legible_slides(void **state) {
  (void)state;
  Error error = {0};
  const Lesson *lesson = course_open(test_arena(), LECTURE "scan.md", &error);
  const LivePage *pages = run_pages(lesson, &error);
  assert_true(!lesson->notices.count && !lesson_pages_to_compile(lesson));
  Deck deck;
  assert_true(deck_of_lesson(test_arena(), lesson, pages, &(ExportOptions){0}, &deck, &error));
  assert_int_equal(deck.count, 30);
  for (int i = 0; i < deck.count; i++) {
    const Scene *scene = deck.frame(&deck, test_arena(), i, 1).scene;
    label = scene->title;
    assert_int_equal(count_illegible(scene), 0);
  }
}

static void an_attached_run_may_be_replaced_whatever_its_case(void **state) {
  (void)state;
  Error error;
  Attachments attachments = {.arena = test_arena(),
                             .folder = arena_printf(test_arena(), "%s/", test_folder())};
  const char *path = attachments_locate(&attachments, "A.UPSWEEP");
  assert_true(file_write(path, "1", 1, &error));
  file_guard_inputs(true);
  bool replaced =
      attachments_file(&attachments, "A.UPSWEEP", &error) && file_write(path, "2", 1, &error);
  file_guard_inputs(false);
  assert_true(replaced);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(dollar_signs_that_make_no_formula_stay_text),
      cmocka_unit_test(a_formula_is_not_read_as_markdown_or_values),
      cmocka_unit_test(only_web_and_mail_addresses_are_links),
      cmocka_unit_test(a_table_wraps_to_fit_and_a_part_of_it_keeps_its_heading),
      cmocka_unit_test(a_picture_that_cannot_be_shown_leaves_its_words_and_a_notice),
      cmocka_unit_test(each_choice_has_its_own_feedback),
      cmocka_unit_test(a_program_or_a_saved_run_has_values_and_questions),
      cmocka_unit_test(mistakes_name_line_and_cause),
      cmocka_unit_test(a_pack_holds_what_its_lesson_names_and_reads_nothing_else),
      cmocka_unit_test(a_pack_brings_its_own_exercise),
      cmocka_unit_test(a_wide_figure_continues_on_further_slides),
      cmocka_unit_test(a_program_with_no_cells_has_its_code_beside_its_question),
      cmocka_unit_test(the_example_lecture_is_thirty_legible_slides),
      cmocka_unit_test(an_attached_run_may_be_replaced_whatever_its_case),
  };
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  fonts_release();
  return failures;
}
