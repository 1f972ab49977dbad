#include <math.h>
#include <string.h>

#include "paint/fonts.h"
#include "support/testing.h"

// Skips the test if no font has it.
static GlyphLine shaped(const char *text, Font font, bool right_to_left) {
  GlyphLine line = fonts_shape(test_arena(), text, font, right_to_left);
  if (fonts_missing_notice(test_arena())) skip();
  return line;
}

// An unseen mark sends the same text through the shaper.
static void letters_cached_singly_are_as_the_shaper_sets_them(void **state) {
  (void)state;
  const char *text = "AVATAR To office 3x4 -> a /= b <= −17 · é…";
  for (Font font = 0; font < FONT_COUNT; font++) {
    const char *marked = arena_printf(test_arena(), "%s\u200E", text);
    assert_true(fonts_is_plain(text, font) && !fonts_is_plain(marked, font));
    GlyphLine quick = shaped(text, font, false), full = shaped(marked, font, false);
    assert_int_equal(quick.count, full.count);
    for (int i = 0; i < quick.count; i++) {
      assert_int_equal(quick.glyphs[i].index, full.glyphs[i].index);
      assert_true(fabsf(quick.glyphs[i].x - full.glyphs[i].x) < 0.001F);
    }
  }
}

static void arabic_joins_and_runs_leftward(void **state) {
  (void)state;
  GlyphLine word = shaped("ببب", FONT_REGULAR, true), alone = shaped("ب", FONT_REGULAR, true);
  assert_int_equal(word.glyphs[0].start, 4);
  assert_int_equal(word.glyphs[word.count - 1].start, 0);
  assert_true(word.width < 2.5F * alone.width);
}

static void numbers_keep_their_order_in_hebrew(void **state) {
  (void)state;
  GlyphLine line = shaped("א 12 (ב)", FONT_REGULAR, true);
  const int STARTS[] = {9, 7, 6, 5, 3, 4, 2, 0};
  assert_int_equal(line.count, COUNT_OF(STARTS));
  for (int i = 0; i < line.count; i++) assert_int_equal(line.glyphs[i].start, STARTS[i]);
  assert_int_equal(line.glyphs[0].index, shaped("(", FONT_REGULAR, false).glyphs->index);
  assert_true(fabsf(line.width - fonts_measure("א 12 (ב)", FONT_REGULAR, 1)) < 0.001F);
}

static void a_hindi_vowel_sign_goes_before_its_consonant(void **state) {
  (void)state;
  GlyphLine syllable = shaped("कि", FONT_REGULAR, false);
  assert_int_equal(syllable.count, 2);
  assert_int_equal(syllable.glyphs[1].index, shaped("क", FONT_REGULAR, false).glyphs->index);
}

static void a_character_that_no_font_has_is_reported_once(void **state) {
  (void)state;
  assert_true(fonts_measure("a\u0378\u0379\u0378", FONT_BOLD, 1) > 1);
  assert_contains(fonts_missing_notice(test_arena()), "(U+0378) or one other character,");
  fonts_measure("\u0378 ⌈x⌉ \xFF\u200D", FONT_REGULAR, 1);
  assert_null(fonts_missing_notice(test_arena()));
}

static void a_full_cache_starts_again(void **state) {
  (void)state;
  char text[2000] = "\u200E";
  memset(text + 3, 'a', sizeof text - 4);
  float width = fonts_measure(text, FONT_MONO, 1);
  for (int i = 3; i < 50; i++) {
    text[i] = 'b';
    assert_true(fonts_measure(text, FONT_MONO, 1) == width);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(letters_cached_singly_are_as_the_shaper_sets_them),
      cmocka_unit_test(arabic_joins_and_runs_leftward),
      cmocka_unit_test(numbers_keep_their_order_in_hebrew),
      cmocka_unit_test(a_hindi_vowel_sign_goes_before_its_consonant),
      cmocka_unit_test(a_character_that_no_font_has_is_reported_once),
      cmocka_unit_test(a_full_cache_starts_again),
  };
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  fonts_release();
  return failures;
}
