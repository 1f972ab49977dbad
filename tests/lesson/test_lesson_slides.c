// A lesson's slides can be read from the back row, and long text continues.
#include "../figure/legible.h"
#include "base/file.h"
#include "export/lesson_deck.h"
#include "lesson/course.h"
#include "lesson/slides.h"

static bool try_deck(Arena *arena, const Lesson *lesson, const ExportOptions *options, Deck *deck,
                     Error *error) {
  const LivePage *pages = lesson ? view_run_lesson(arena, lesson, BACKEND_CPU, NULL, error) : NULL;
  return pages && deck_of_lesson(arena, lesson, pages, options, deck, error);
}

static Deck deck_of_text(const char *source) {
  Error error = {0};
  Deck deck = {0};
  if (!try_deck(test_arena(), lesson_parse(test_arena(), "my.md", source, strlen(source), &error),
                &(ExportOptions){0}, &deck, &error))
    fail_msg("%s", error.message);
  if (!deck.frame) abort();
  return deck;
}

static const char *refusal_of(const char *source) {
  Error error = {0};
  assert_false(try_deck(test_arena(),
                        lesson_parse(test_arena(), "my.md", source, strlen(source), &error),
                        &(ExportOptions){0}, &(Deck){0}, &error));
  return arena_strdup(test_arena(), error.message);
}

// Returns how many slides have text that is too small. Adds all the words to `words`.
static int check_deck(const Deck *deck, Text *words) {
  Arena *arena = arena_new();
  int faults = 0;
  for (int i = 0; i < deck->count; i++) {
    const Scene *scene = deck->frame(deck, arena, i, 1).scene;
    label = arena_printf(arena, "%s, slide %d", deck->title, i);
    faults += count_illegible(scene) > 0;
    for (const Shape *shape = scene->shapes.items;
         shape < scene->shapes.items + scene->shapes.count; shape++) {
      if (!is_text(shape)) continue;
      if (!encloses((Rect){0, 0, scene->width, scene->height}, ink_of(shape)))
        fail_msg("%s: \"%s\" is off the slide", label, shape->text);
      if (words) text_printf(words, "%s ", shape->text);
    }
    arena_clear(arena);
  }
  arena_free(arena);
  return faults;
}

static const char *words_of(const Deck *deck) {
  Text words = {.arena = test_arena()};
  assert_int_equal(check_deck(deck, &words), 0);
  return text_string(&words);
}

static void every_lesson_is_legible(void **state) {
  (void)state;
  Arena *arena = arena_new();
  int faults = 0;
  Course course;
  assert_true(course_read(test_arena(), &course, &(Error){0}));
  const Lesson *example =
      course_open(test_arena(), UPSWEEP_SOURCE_DIR "/assets/lecture/scan.md", &(Error){0});
  ARRAY_PUSH(test_arena(), course, example);
  for (int i = 0; i < course.count; i++) {
    Deck deck = {0};
    Error error = {0};
    if (!try_deck(arena, course.items[i], &(ExportOptions){0}, &deck, &error))
      fail_msg("%s", error.message);
    faults += check_deck(&deck, NULL);
    arena_clear(arena);
  }
  arena_free(arena);
  assert_int_equal(faults, 0);
}

// `before`, then `each` with the numbers from 1 to `count`, then `after`.
static void assert_continues(const char *before, const char *each, int count, const char *after) {
  Text source = {.arena = test_arena()};
  text_printf(&source, "# Long\n## One page\n%s", before);
  for (int i = 1; i <= count; i++) text_printf(&source, "item_%d_%s", i, each);
  text_append(&source, after);
  Deck deck = deck_of_text(source.bytes);
  const char *words = words_of(&deck), *at = words;
  assert_contains(words, "(continued)");
  for (int i = 1; i <= count; i++) {
    at = strstr(at, arena_printf(test_arena(), "item_%d_", i));
    assert_non_null(at);
  }
}

static void long_text_continues_and_loses_nothing(void **state) {
  (void)state;
  assert_continues("```figure\nblelloch --step last\n```\n", " halves the threads at work.\n\n", 60,
                   "");
  assert_continues("```cuda\n", "();\n", 60, "```\n");
  assert_continues("", " goes on. ", 300, "");
  assert_continues("", " ", 400, "");
  assert_continues("| a | b |\n| --- | --- |\n", " | x\n", 50, "");
  assert_continues("```figure\nblelloch\n```\n```question\npredict work\n```\nHow much?\n\n",
                   " explains. ", 150, "");
  assert_continues("Text.\n## Review\n### Why?\n", " explains. ", 250, "");
}

static void a_listing_is_as_large_as_code(void **state) {
  (void)state;
  Deck deck = deck_of_text(
      "# T\n## P\n```figure\nmap\n```\n```cuda\n"
      "if (threadIdx.x < stride && threadIdx.x + stride < count) shared_sums[threadIdx.x] += "
      "shared_sums[threadIdx.x + stride];\n```\n");
  const Scene *scene = deck.frame(&deck, test_arena(), 1, 1).scene;
  assert_true(count_texts(scene, "shared_sums") > 0);
  for (const Shape *shape = scene->shapes.items; shape < scene->shapes.items + scene->shapes.count;
       shape++)
    if (is_text(shape) && strstr(shape->text, "shared_sums"))
      assert_true(points_of(scene, shape->text_style.size) >= LEAST_NUMBER_POINTS);
}

static void a_page_chooses_its_steps_captions_and_lines(void **state) {
  (void)state;
  Deck deck = deck_of_text(
      "# T\n## P\n```figure\nblelloch --steps 0,3,7 --caption \"3=The root has it all.\" "
      "--hide-annotations\n```\n"
      "Words.\n```notes\nSay this.\n```\n");
  const char *words = words_of(&deck);
  assert_contains(words, "The root has it all.");
  assert_contains(words, "step 7 of 7");
  assert_null(strstr(words, "step 2 of 7"));
  assert_contains(words, "__syncthreads");
  assert_null(strstr(words, "name_phase"));
  assert_string_equal(deck.frame(&deck, test_arena(), 2, 1).notes,
                      "Say this.\n\nThe root has it all.");
  assert_contains(refusal_of("# T\n## P\n```figure\nblelloch --steps 0,9\n```\n"),
                  "my.md:4: --steps asks for step 9");
  assert_contains(refusal_of("# T\n## P\n```figure\nblelloch --caption 8=x\n```\n"),
                  "my.md:4: --caption is for step 8");
  assert_contains(refusal_of("# T\n## P\n```figure\nblelloch --steps 1 --step 2\n```\n"),
                  "leave out --step");
}

static void a_page_compares_three(void **state) {
  (void)state;
  Deck deck = deck_of_text(
      "# T\n## P\n```figure\nscan-serial hillis-steele blelloch --step last\n```\nIt took {work of "
      "blelloch}.\n");
  assert_contains(words_of(&deck),
                  "Least work: Serial scan (7). Shortest span: Hillis-Steele (3).");
}

static void an_answer_has_the_feedback_for_each_choice(void **state) {
  (void)state;
  Deck deck = deck_of_text(
      "# T\n## P\n```question\nchoose\n```\nWhy?\n\n- [ ] Speed.\n  > It costs.\n- [x] Safety.\n  "
      "> Threads are past the end.\n");
  assert_int_equal(deck.count, 3);
  const Scene *question = deck.frame(&deck, test_arena(), 1, 1).scene,
              *answer = deck.frame(&deck, test_arena(), 2, 1).scene;
  assert_int_equal(count_texts(question, "Safety.") + count_texts(question, "It costs."), 1);
  assert_int_equal(count_texts(answer, "It costs.") + count_texts(answer, "past the end"), 2);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_lesson_is_legible),
      cmocka_unit_test(long_text_continues_and_loses_nothing),
      cmocka_unit_test(a_listing_is_as_large_as_code),
      cmocka_unit_test(a_page_chooses_its_steps_captions_and_lines),
      cmocka_unit_test(a_page_compares_three),
      cmocka_unit_test(an_answer_has_the_feedback_for_each_choice),
  };
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  fonts_release();
  return failures;
}
