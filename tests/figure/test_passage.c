// Measured as on a terminal, so that nothing here depends on the machine's fonts.
#include <math.h>
#include <string.h>

#include "base/random.h"
#include "base/utf8.h"
#include "figure/paragraph.h"
#include "figure/passage.h"
#include "support/testing.h"

static float in_columns(const char *text, Font font, float size) {
  (void)font;
  return size * (float)utf8_columns(text, INT32_MAX);
}

static TextStyle style_of(Font font) {
  return text_style(font, 1, NO_COLOR, ALIGN_LEFT);
}

static const char *wrapped(const char *text, float width) {
  TextLines lines = paragraph_wrap(test_arena(), in_columns, text, FONT_REGULAR, 1, width);
  Text joined = {.arena = test_arena()};
  for (int i = 0; i < lines.count; i++) text_printf(&joined, i ? "|%s" : "%s", lines.items[i]);
  return text_string(&joined);
}

static void lines_break_as_each_script_does(void **state) {
  (void)state;
  assert_string_equal(wrapped("合成一个值，每一步需要3次。", 10), "合成一个|值，每一步|需要3次。");
  assert_string_equal(wrapped("use --step in up-sweep", 8), "use|--step|in|up-sweep");
  assert_string_equal(wrapped("at example.org/gems/scan", 14), "at|example.org/|gems/scan");
  assert_string_equal(wrapped("it takes about log n", 19), "it takes about|log n");
  assert_string_equal(wrapped("e\u0301e\u0301e\u0301", 2), "e\u0301e\u0301|e\u0301");
  assert_string_equal(wrapped("a \n\n  b\n", 9), "a||  b");
}

static void a_sentence_may_open_with_a_foreign_word(void **state) {
  (void)state;
  assert_int_equal(direction_of("12 + 3"), NO_DIRECTION);
  assert_int_equal(direction_of("1. סריקה Blelloch scan"), RIGHT_TO_LEFT);
  assert_int_equal(direction_of("GPU هو معالج سريع"), RIGHT_TO_LEFT);
  assert_int_equal(direction_of("\"مرحبا\" is not a number"), LEFT_TO_RIGHT);
  assert_int_equal(direction_of(RIGHT_TO_LEFT_MARK "only English words"), RIGHT_TO_LEFT);
}

static void styled_pieces_lie_in_the_order_of_their_script(void **state) {
  (void)state;
  Scene *scene = scene_new(test_arena(), in_columns, 100, 10, NO_COLOR);
  Passage passage = passage_new(test_arena(), in_columns);
  passage_add(&passage, "אבג ", style_of(FONT_REGULAR), false);
  passage_add(&passage, "big", style_of(FONT_BOLD), false);
  passage_add(&passage, " GPU דה", style_of(FONT_REGULAR), false);
  PassageLine line = {0};
  assert_true(passage_next_line(&passage, &line, 100));
  passage_draw_line(scene, &passage, line, 0, 100, 5);
  const char *const TEXTS[] = {"אבג ", "big", " GPU", " דה"};
  const int LEFTS[] = {96, 89, 92, 86};
  assert_int_equal(scene->shapes.count, COUNT_OF(TEXTS));
  for (int i = 0; i < COUNT_OF(TEXTS); i++) {
    assert_string_equal(scene->shapes.items[i].text, TEXTS[i]);
    assert_int_equal(lroundf(scene->shapes.items[i].bounds.x), LEFTS[i]);
    assert_int_equal(scene->shapes.items[i].join, i ? JOIN_SAME_LINE : JOIN_NONE);
  }
}

static const char *without_blanks(const char *text) {
  Text kept = {.arena = test_arena()};
  for (; *text; text++) text_append_bytes(&kept, text, *text != ' ' && *text != '\n');
  return text_string(&kept);
}

static void any_text_is_drawn_whole_and_within_its_width(void **state) {
  (void)state;
  static const char *const PARTS[] = {" ",  " ",      "\n",     "word", "12", "(",
                                      ")",  " + ",    "-",      "前",   "，", "שם",
                                      "لا", "\u0301", "\u202E", "\xE2", "कि"};
  Random random = {1};
  for (int round = 0; round < 300; round++) {
    Scene *scene = scene_new(test_arena(), in_columns, 100, 10, NO_COLOR);
    Passage passage = passage_new(test_arena(), in_columns);
    for (int i = 0; i < 30; i++)
      passage_add(&passage, PARTS[random_next(&random) % COUNT_OF(PARTS)],
                  style_of((Font)(random_next(&random) % 2)), random_next(&random) % 4 == 0);
    float width = (float)(4 + round % 20);
    for (PassageLine line = {0}; passage_next_line(&passage, &line, width);)
      passage_draw_line(scene, &passage, line, 0, width, 5);
    Text drawn = {.arena = test_arena()};
    for (int i = 0; i < scene->shapes.count; i++) {
      const Shape *piece = &scene->shapes.items[i];
      text_append(&drawn, piece->text);
      assert_true(piece->bounds.x >= 0 && rect_right(piece->bounds) <= width);
    }
    assert_string_equal(without_blanks(text_string(&drawn)), without_blanks(passage.text.bytes));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(lines_break_as_each_script_does),
      cmocka_unit_test(a_sentence_may_open_with_a_foreign_word),
      cmocka_unit_test(styled_pieces_lie_in_the_order_of_their_script),
      cmocka_unit_test(any_text_is_drawn_whole_and_within_its_width),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
