// The Lessons screen: a student's way through it, and an author's.
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "driver/driver.h"
#include "lesson/course.h"

static Driver *start_lesson(const char *lesson, int page) {
  return driver_start_inside(
      (AppStart){.lesson = lesson, .page = page, .runs[0].backend = BACKEND_CPU});
}

static void turn_to(Driver *driver, const char *keys, const char *title) {
  driver_keys(driver, keys);
  driver_expect(driver, title);
  driver_settle(driver);
}

static void answer(Driver *driver, const char *typed) {
  driver_keys(driver, "A");
  driver_expect_focus(driver, "answer");
  driver_type(driver, typed);
  driver_keys(driver, "Return");
}

// The real program where there is an X server to run it on.
static Driver *start_home(void) {
  if (!driver_has_x()) return start_lesson(NULL, 0);
  return driver_start_program((const char *const[]){"--size", "1280x720", NULL});
}

static void a_lesson_is_finished_by_keyboard_and_remembered(void **state) {
  (void)state;
  Driver *driver = start_home();
  driver_expect(driver, "Start lesson 0");
  turn_to(driver, "Right Right Return", "Can eight threads add faster");
  turn_to(driver, "Return", "A chain");
  turn_to(driver, "Return", "Add in pairs");
  answer(driver, "10 26");
  driver_expect(driver, "Right.");
  turn_to(driver, "Return", "The last addition");
  driver_keys(driver, "A Return Right Right Right Right Return Ctrl+Return");
  driver_expect(driver, "Right.");
  driver_quit(driver);

  driver = start_home();
  driver_expect(driver, "Page 4 of 8 · 2 of 3 right");
  turn_to(driver, "Return", "The last addition");
  driver_widget(driver, "answered before");
  turn_to(driver, "PageDown PageDown PageDown", "A larger tree");
  answer(driver, "10");
  driver_expect(driver, "Right.");
  turn_to(driver, "Return", "Your turn");
  turn_to(driver, "PageDown", "What is work?");
  turn_to(driver, "Space N", "What is span?");
  turn_to(driver, "Space Y Space Y Space Y", "What is work?");
  turn_to(driver, "Space Y", "Finished: Reduction");
  driver_quit(driver);

  driver = start_home();
  driver_expect(driver, "Finished · 3 of 3 right");
  driver_expect(driver, "Start lesson 3");
  turn_to(driver, "R", "Card 1 of 4");
  driver_quit(driver);
}

static void a_link_gives_a_figure_its_input_and_step_but_not_an_answer(void **state) {
  (void)state;
  AppStart start = start_showing(NULL, "5 6 7 8", 0);
  start.screen = "lessons";
  start.lesson = "blelloch";
  start.page = 1;
  start.page_step = 2;
  start.varies_page = true;
  Driver *driver = driver_start_inside(start);
  driver_expect(driver, "5 6 7 8");
  driver_expect(driver, "step 1 of");

  driver = driver_start_inside(
      (AppStart){.lesson = "blelloch", .page = 2, .page_step = 6, .runs[0].backend = BACKEND_CPU});
  driver_expect(driver, "What does the next step write?");
  driver_settle(driver);
  driver_expect_no(driver, "step 5 of");
}

static void a_question_holds_the_figure_and_explains_a_wrong_answer(void **state) {
  (void)state;
  Driver *driver = start_lesson("blelloch", 6);
  turn_to(driver, "End Right Space", "step 5 of 7");
  driver_expect(driver, "step 5 of 7");
  driver_text_in(driver, "figure", "?");
  driver_expect(driver, "gives the answer away");
  driver_type(driver, "1 x");
  driver_keys(driver, "Return");
  driver_expect(driver, "\"x\" is not a number");
  assert_false(driver_shows(driver, "column 3"));
  driver_keys(driver, "Ctrl+A");
  driver_type(driver, "1 2");
  driver_keys(driver, "Return");
  driver_expect(driver, "Type one number");
  driver_keys(driver, "Ctrl+A");
  driver_type(driver, "15");
  turn_to(driver, "Return", "Try once more");
  driver_expect(driver, "step 5 of 7");
  driver_expect_no(driver, "The answer is");
  turn_to(driver, "Return", "That was your first try");
  driver_keys(driver, "Ctrl+A");
  driver_type(driver, "17");
  turn_to(driver, "Return", "Not quite: you said 17.");
  driver_expect(driver, "step 6 of 7");
  assert_false(driver_shows(driver, "gives the answer away"));
  driver_expect(driver, "where it came from");
  driver_text_in(driver, "figure", "16");
  turn_to(driver, "A", "the text follows them");
  driver_expect(driver, "step 5 of 7");
  driver_expect_no(driver, "3 1 7 0 4 1 6 3");
  turn_to(driver, "Backspace", "3 1 7 0 4 1 6 3");
}

static void names_counters_and_bars_wait_for_the_answer(void **state) {
  (void)state;
  Driver *driver = start_lesson("hillis-steele", 8);
  driver_expect_no(driver, "sklansky");
  driver_expect_no(driver, "Scan,");
  turn_to(driver, "5", "It is a scan");
  driver_expect(driver, "sklansky");
  turn_to(driver, "PageUp", "The price");
  driver_expect_no_widget(driver, "counter:work");
  turn_to(driver, "Shift+A", "The answer is 129");
  driver_widget(driver, "counter:work");
  driver_expect(driver, "stride 16");
  turn_to(driver, "A", "What is the work for n = 16");
  driver_expect_no(driver, "stride 16");

  driver = start_lesson("which-scan", 6);
  turn_to(driver, "1", "Right.");
  driver_expect(driver, "steps are simply");
  turn_to(driver, "A", "about a new figure");
  driver_expect_no(driver, "the smallest machine");
  turn_to(driver, "Shift+A", "(steps on");
  driver_expect_no(driver, "steps are simply");

  driver = start_lesson("which-scan", 4);
  driver_expect_no(driver, "511");
  turn_to(driver, "1", "can be beaten");
  turn_to(driver, "2", "Right, on the second try.");
  driver_expect(driver, "511");
  driver_keys(driver, "I");
  driver_type(driver, "64");
  turn_to(driver, "Return", "n = 64");
  driver_expect(driver, "Hillis-Steele wins");
  driver_keys(driver, "I");
  driver_type(driver, "128");
  driver_keys(driver, "Tab");
  driver_type(driver, "2");
  turn_to(driver, "Return", "n = 128");
  driver_text_in(driver, "processors", "2");
}

static void an_answered_question_leaves_its_figure_free(void **state) {
  (void)state;
  Driver *driver = start_lesson("large-scans", 2);
  turn_to(driver, "End Right", "gives the answer away");
  turn_to(driver, "Shift+A", "The answer is 11, 25, 35.");
  driver = start_lesson("large-scans", 2);
  driver_expect(driver, "The answer is 11, 25, 35.");
  driver_expect_no_widget(driver, "answered before");
  turn_to(driver, "End", "step 6 of 6");
  turn_to(driver, "A", "step 3 of 6");
  turn_to(driver, "End Right", "gives the answer away");
  turn_to(driver, "Backspace", "The answer is 11, 25, 35.");
  // A hall has not seen it.
  turn_to(driver, "F5", "step 3 of 6");
  driver_expect_no(driver, "The answer is");
}

static void the_last_choice_left_does_not_count(void **state) {
  (void)state;
  Driver *driver = start_lesson("barriers", 5);
  turn_to(driver, "2", "Try once more");
  turn_to(driver, "1", "on the second try");
  turn_to(driver, "L", "0 of 4 right");
}

static void a_term_is_explained_where_it_stands_and_in_the_glossary(void **state) {
  (void)state;
  Driver *driver = start_lesson("reduction", 2);
  driver_move(driver, rect_center(driver_widget(driver, "term:critical path")));
  driver_expect(driver, "Its length is the span");
  turn_to(driver, "Shift+G", "Glossary");
  turn_to(driver, "Escape", "A chain");
  turn_to(driver, "Shift+G", "Glossary");
  driver_type(driver, "stream comp");
  driver_expect(driver, "Keeps some elements");
  driver_expect_no(driver, "Brackets never matter");
  driver_expect_tidy(driver);
  turn_to(driver, "Return", "Lesson 12 · page 1");
}

static void retype_input(Driver *driver, const char *numbers) {
  driver_keys(driver, "I");
  driver_type(driver, numbers);
  driver_keys(driver, "Return");
}

static void the_text_follows_new_values_and_stays_through_other_changes(void **state) {
  (void)state;
  Driver *driver = start_lesson("reduction", 5);
  retype_input(driver, "100 2 3 4 5 6 7 8");
  driver_expect(driver, "102 7 11 15");
  driver_expect(driver, "the text follows them");
  retype_input(driver, "100 2x");
  driver_expect_focus(driver, "input");
  driver_keys(driver, "Backspace Return");
  driver_expect(driver, "You changed the figure");
  driver_expect(driver, "3 7 11 15");
  driver_keys(driver, "Ctrl+2 Ctrl+1");
  driver_expect(driver, "You changed the figure");
  driver_click(driver, "Reset");
  driver_expect_no(driver, "You changed the figure");
  driver_text_in(driver, "figure", "36");
}

static void save_lesson(const char *path, const char *figure) {
  const char *text = arena_printf(
      test_arena(), "# Mine\n## One\n```figure\n%s\n```\nIt makes {output} here.\n", figure);
  assert_true(file_write(path, text, strlen(text), &(Error){0}));
}

static void a_dropped_lesson_reloads_and_outlives_a_mistake(void **state) {
  (void)state;
  const char *path = arena_printf(test_arena(), "%s/my lesson.md", test_folder());
  save_lesson(path, "redcue-serial");
  Driver *driver = driver_start_inside(start_showing("blelloch", NULL, 0));
  driver_drop(driver, path);
  driver_expect(driver, "my lesson.md:4: there is no algorithm");
  save_lesson(path, "reduce-serial --input '20 22'");
  driver_expect(driver, "It makes 42 here");
  save_lesson(path, "reduce-serial --input '20 23' --step 9");
  driver_expect(driver, "my lesson.md:4: reduce-serial has no step");
  driver_expect(driver, "It makes 42 here");
  save_lesson(path, "reduce-serial --input '20 24'");
  driver_expect(driver, "It makes 44 here");
  driver_expect_no(driver, "my lesson.md");
}

static void a_clicker_steps_reveals_and_turns_pages(void **state) {
  (void)state;
  Driver *driver = start_lesson("few-processors", 5);
  turn_to(driver, "F5", "step 4 of 4");
  driver_expect(driver, "steps on");
  driver_expect_no(driver, "Brent");
  turn_to(driver, "PageDown", "page 6 of 9");
  turn_to(driver, "PageDown", "Which takes fewer steps?");
  driver_expect(driver, "(2)");
  driver_expect_no(driver, "69");
  turn_to(driver, "PageDown", "69");
  turn_to(driver, "Escape", "page 6 of 9");

  // Step 1 would show a sum that, on this schedule, has not been made yet.
  driver = start_lesson("barriers", 3);
  turn_to(driver, "F5", "step 0 of 3");
  turn_to(driver, "PageDown", "The answer is 6.");

  driver = start_lesson("blelloch", 2);
  turn_to(driver, "F5", "What does the next step write?");
  turn_to(driver, "B PageDown", "step 1 of 7");
  turn_to(driver, "PageDown", "The answer is 11, 14.");
  driver_expect(driver, "What does the next step write?");
  turn_to(driver, "PageDown", "page 2 of");
  turn_to(driver, "PageDown", "Which cell is mine?");
  driver = start_lesson("blelloch", 4);
  turn_to(driver, "F5", "Which cell is thread 0's");
  turn_to(driver, "Escape Shift+A F5", "Which cell is thread 0's");
  turn_to(driver, "PageDown", "page 4 of");
  turn_to(driver, "PageDown", "Clear the root");
  driver_click(driver, "slide");
  driver_expect(driver, "step 4 of 7");
  // Its later steps would give the next page's answer away.
  turn_to(driver, "PageDown", "page 6 of");
  turn_to(driver, "PageUp", "step 4 of 7");
  turn_to(driver, "Escape", "Clear the root");
}

static Driver *present_own_lesson(const char *text, int page) {
  const char *path = arena_printf(test_arena(), "%s/talk.md", test_folder());
  assert_true(file_write(path, text, strlen(text), &(Error){0}));
  return driver_start_inside((AppStart){
      .lesson = path, .page = page, .window.present = true, .runs[0].backend = BACKEND_CPU});
}

static void a_clicker_goes_back_to_where_it_left_a_page(void **state) {
  (void)state;
  const char *text =
      "# Talk\n## Sum\n```figure\nreduce-sequential --input '1 2 3 4'\n```\nA tree.\n"
      "## Next\n```figure\nnone\n```\nHomework.\n";
  Driver *driver = present_own_lesson(text, 2);
  driver_expect(driver, "Homework");
  turn_to(driver, "PageUp", "step 2 of 2");
  turn_to(driver, "PageUp", "step 1 of 2");
}

static void a_clicker_visits_only_the_steps_that_are_named(void **state) {
  (void)state;
  Driver *driver = present_own_lesson(
      "# Talk\n## Scan\n```figure\nblelloch -n 8 --steps 1,4,6\n```\nA tree.\n", 1);
  driver_expect(driver, "tree");
  turn_to(driver, "PageDown", "step 1 of 7");
  turn_to(driver, "PageDown", "step 4 of 7");
  turn_to(driver, "PageDown", "step 6 of 7");
  turn_to(driver, "PageDown", "The end: Talk");
  turn_to(driver, "PageUp", "step 6 of 7");
  turn_to(driver, "PageUp", "step 4 of 7");
  turn_to(driver, "PageUp", "step 1 of 7");
}

static void an_open_question_keeps_a_collision_out_of_the_key(void **state) {
  (void)state;
  Driver *driver = start_lesson("histograms", 1);
  driver_expect(driver, "idle thread");
  assert_false(driver_shows(driver, "collision"));
  turn_to(driver, "Shift+A", "collision");
}

static void an_open_question_about_a_race_shows_no_collision(void **state) {
  (void)state;
  Driver *driver = present_own_lesson(
      "# Races\n## Scatter\n```figure\nscatter --input '5 6 7' --with '0 1 1' --step last\n```\n"
      "```question\npredict race\n```\nA race?\n",
      1);
  turn_to(driver, "Escape", "step 1 of 1");
  assert_false(driver_shows(driver, "colli"));
  turn_to(driver, "Shift+A", "colli");
}

static void a_presented_lesson_has_pages_of_text_and_an_end(void **state) {
  (void)state;
  const char *text =
      "# Talk\n## Today\n```figure\nnone\n```\nAn agenda.\n"
      "## Sum\n```figure\nreduce-serial --input '20 22'\n```\nA loop.\n";
  Driver *driver = present_own_lesson(text, 1);
  driver_expect(driver, "agenda");
  turn_to(driver, "PageDown", "loop");
  turn_to(driver, "PageDown", "step 0 of");
  turn_to(driver, "End", "42");
  turn_to(driver, "PageDown PageDown", "The end: Talk");
  turn_to(driver, "PageUp", "42");
  turn_to(driver, "Home PageUp", "loop");
  turn_to(driver, "PageUp PageUp", "agenda");
  turn_to(driver, "Escape", "page 1 of 2");
  driver_expect_tidy(driver);
}

static void a_key_puts_a_refusal_away_in_the_hall(void **state) {
  (void)state;
  Driver *driver = start_lesson("blelloch", 1);
  turn_to(driver, "F5", "step 0 of");
  for (const char *const *key = (const char *const[]){"Escape", "PageDown", NULL}; *key; key++) {
    driver_keys(driver, "N");
    driver_type(driver, "0x");
    driver_keys(driver, "Return");
    driver_expect(driver, "0x");
    driver_widget(driver, "notice");
    driver_keys(driver, *key);
    driver_widget(driver, "slide");
    assert_false(driver_shows(driver, "0x"));
  }
}

static void text_grows_and_the_lesson_exports(void **state) {
  (void)state;
  Driver *driver = start_lesson("reduction", 3);
  float before = driver_widget(driver, "Next").x;
  turn_to(driver, "Ctrl+= Ctrl+=", "Add in pairs");
  assert_true(driver_widget(driver, "Next").x > before + 30);
  turn_to(driver, "Shift+E", "--lesson reduction");
}

static void help_leaves_out_a_key_that_another_action_has_taken(void **state) {
  (void)state;
  Driver *driver = start_lesson("reduction", 2);
  driver_type(driver, "?");
  driver_expect(driver, "PgUp Previous page");
  driver_expect(driver, "← Previous step");
  driver_expect_no(driver, "PgUp ← Previous step");
  driver_keys(driver, "Escape Ctrl+3");
  driver_settle(driver);
  driver_type(driver, "?");
  driver_expect(driver, "PgUp ← Previous step");
}

static void a_low_window_keeps_the_counters_that_a_page_cites(void **state) {
  (void)state;
  Driver *driver = start_lesson("few-processors", 5);
  driver_resize(driver, 1024, 640);
  driver_widget(driver, "counter:work");
  driver = start_lesson("barriers", 4);
  driver_widget(driver, "counter:work");
  driver_resize(driver, 1024, 640);
  driver_expect_no_widget(driver, "counter:work");
}

static void a_page_zooms_by_key(void **state) {
  (void)state;
  Driver *driver = start_lesson("reduction", 2);
  Rect figure = driver_widget(driver, "figure");
  Picture fitted = driver_picture(driver, figure);
  driver_type(driver, "+");
  assert_true(pictures_differ(driver_picture(driver, figure), fitted));
  driver_type(driver, "0");
  assert_false(pictures_differ(driver_picture(driver, figure), fitted));
}

static void a_plot_says_where_it_was_counted(void **state) {
  (void)state;
  const char *path = arena_printf(test_arena(), "%s/plot.md", test_folder());
  const char *text = "# Mine\n## One\n```figure\ncost blelloch --max-n 16\n```\nA plot.\n";
  assert_true(file_write(path, text, strlen(text), &(Error){0}));
  driver_text_in(start_lesson(path, 1), "device", "CPU emulation");

  Trace trace = {.backend = BACKEND_CUDA, .device = "H100"};
  assert_true(badge_of_trace(test_arena(), &trace, NULL).live_gpu);
  trace.recorded = true;
  assert_false(badge_of_trace(test_arena(), &trace, NULL).live_gpu);
}

static void every_page_is_tidy(void **state) {
  (void)state;
  Course course;
  assert_true(course_read(test_arena(), &course, &(Error){0}));
  for (int i = 0; i < course.count; i++) {
    const Lesson *lesson = course.items[i];
    Driver *driver = start_lesson(lesson->name, 1);
    driver_resize(driver, 1366, 768);
    for (int page = 1; page <= lesson->pages.count; page++) {
      driver_expect(driver, arena_printf(test_arena(), "page %d of", page));
      driver_expect_tidy(driver);
      if (lesson->pages.items[page - 1].question.kind) driver_keys(driver, "Shift+A");
      driver_expect_tidy(driver);
      driver_keys(driver, "PageDown");
    }
    driver_expect(driver, "Card 1 of");
    driver_expect_tidy(driver);
  }
}

static void a_lesson_with_no_cards_offers_no_review(void **state) {
  (void)state;
  const char *path = arena_printf(test_arena(), "%s/short.md", test_folder());
  const char *text = "# Mine\n## One\nSome words.\n";
  assert_true(file_write(path, text, strlen(text), &(Error){0}));
  Driver *driver = start_lesson(path, 1);
  driver_text_in(driver, "Next", "Finish");
  driver_click(driver, "Next");
  driver_expect(driver, "Finished: Mine");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_teardown(a_lesson_is_finished_by_keyboard_and_remembered, driver_teardown),
      cmocka_unit_test_teardown(a_link_gives_a_figure_its_input_and_step_but_not_an_answer,
                                driver_teardown),
      cmocka_unit_test_teardown(a_question_holds_the_figure_and_explains_a_wrong_answer,
                                driver_teardown),
      cmocka_unit_test_teardown(names_counters_and_bars_wait_for_the_answer, driver_teardown),
      cmocka_unit_test_teardown(an_answered_question_leaves_its_figure_free, driver_teardown),
      cmocka_unit_test_teardown(the_last_choice_left_does_not_count, driver_teardown),
      cmocka_unit_test_teardown(a_term_is_explained_where_it_stands_and_in_the_glossary,
                                driver_teardown),
      cmocka_unit_test_teardown(the_text_follows_new_values_and_stays_through_other_changes,
                                driver_teardown),
      cmocka_unit_test_teardown(a_dropped_lesson_reloads_and_outlives_a_mistake, driver_teardown),
      cmocka_unit_test_teardown(a_clicker_steps_reveals_and_turns_pages, driver_teardown),
      cmocka_unit_test_teardown(a_clicker_goes_back_to_where_it_left_a_page, driver_teardown),
      cmocka_unit_test_teardown(a_clicker_visits_only_the_steps_that_are_named, driver_teardown),
      cmocka_unit_test_teardown(an_open_question_keeps_a_collision_out_of_the_key, driver_teardown),
      cmocka_unit_test_teardown(an_open_question_about_a_race_shows_no_collision, driver_teardown),
      cmocka_unit_test_teardown(a_presented_lesson_has_pages_of_text_and_an_end, driver_teardown),
      cmocka_unit_test_teardown(a_key_puts_a_refusal_away_in_the_hall, driver_teardown),
      cmocka_unit_test_teardown(text_grows_and_the_lesson_exports, driver_teardown),
      cmocka_unit_test_teardown(help_leaves_out_a_key_that_another_action_has_taken,
                                driver_teardown),
      cmocka_unit_test_teardown(a_low_window_keeps_the_counters_that_a_page_cites, driver_teardown),
      cmocka_unit_test_teardown(a_page_zooms_by_key, driver_teardown),
      cmocka_unit_test_teardown(a_plot_says_where_it_was_counted, driver_teardown),
      cmocka_unit_test_teardown(every_page_is_tidy, driver_teardown),
      cmocka_unit_test_teardown(a_lesson_with_no_cards_offers_no_review, driver_teardown),
  };
  return cmocka_run_group_tests(tests, NULL, driver_finish);
}
