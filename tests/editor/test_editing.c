// The editing core. In these texts | is the caret, and ^ the other end of a selection.
#include <string.h>

#include "base/random.h"
#include "base/text.h"
#include "base/utf8.h"
#include "editor/code_edit.h"
#include "editor/lines.h"
#include "support/testing.h"

static TextEdit edit;

static TextEdit *given(const char *marked) {
  Text text = {.arena = test_arena()};
  int caret = 0, anchor = -1;
  for (const char *at = marked; *at; at++) {
    if (*at == '|' || *at == '^')
      *(*at == '|' ? &caret : &anchor) = text.length;
    else
      text_append_bytes(&text, at, 1);
  }
  text_edit_destroy(&edit);
  text_edit_set(&edit, text_string(&text));
  text_edit_select(&edit, (TextRange){anchor < 0 ? caret : anchor, caret});
  return &edit;
}

static const char *shown(void) {
  Text text = {.arena = test_arena()};
  for (int at = 0; at <= edit.bytes.count; at++)
    text_printf(&text, "%s%.1s",
                at == edit.caret    ? "|"
                : at == edit.anchor ? "^"
                                    : "",
                text_edit_text(&edit) + at);
  return text_string(&text);
}

static int finish(void **state) {
  (void)state;
  text_edit_destroy(&edit);
  return 0;
}

#define GIVES(change, after)             \
  do {                                   \
    assert_true(change);                 \
    assert_string_equal(shown(), after); \
  } while (0)

static void undo_takes_back_a_word_and_restores_the_selection(void **state) {
  (void)state;
  given("a ^old| z");
  for (const char *at = "int x"; *at; at++) code_type(&edit, (char[]){*at, '\0'});
  GIVES(text_edit_travel(&edit, -1), "a int | z");
  GIVES(text_edit_travel(&edit, -1), "a ^old| z");
  assert_false(text_edit_travel(&edit, -1));
  GIVES(text_edit_travel(&edit, 1), "a int | z");
  text_edit_insert(&edit, "y");
  assert_false(text_edit_travel(&edit, 1));
}

static void history_holds_edits_and_is_bounded(void **state) {
  (void)state;
  enum { LONG = TEXT_EDIT_MAX_BYTES - 1000, KEYS = 500 };
  char *text = memset(arena_alloc(test_arena(), LONG + 1), 'a', LONG);
  given(text);
  for (int i = 0; i < KEYS; i++) assert_true(text_edit_insert(&edit, " "));
  assert_true(edit.history_bytes < 100 * KEYS);
  assert_false(text_edit_insert(&edit, text));
  for (int i = 0; i < KEYS; i++) assert_true(text_edit_travel(&edit, -1));
  assert_string_equal(text_edit_text(&edit), text);

  for (int i = 1; i <= 12; i++) text_edit_set(&edit, memset(text, 'a' + i, LONG));
  assert_true(edit.history_bytes <= TEXT_EDIT_HISTORY_BYTES);
  assert_true(text_edit_travel(&edit, -1));
  assert_string_equal(text_edit_text(&edit), memset(text, 'a' + 11, LONG));
}

static void a_new_line_is_indented(void **state) {
  (void)state;
  GIVES(code_break_line(given("  a;  |  b;")), "  a;\n  |b;");
  GIVES(code_break_line(given("f() {|}")), "f() {\n  |\n}");
  GIVES(code_break_line(given("f() {\n    if (a) {|")), "f() {\n    if (a) {\n        |");
  GIVES(code_break_line(given("f() {\n\tif (a) {|")), "f() {\n\tif (a) {\n\t\t|");
  GIVES(code_break_line(given("f(int a,\n      int b) {|")), "f(int a,\n      int b) {\n  |");
  GIVES(code_break_line(given("a\n|  b")), "a\n\n|  b");
  GIVES(code_break_line(given("a\n  |")), "a\n\n  |");
  GIVES(code_type(given("  if (a) { // }\n    b;\n    |"), "}"), "  if (a) { // }\n    b;\n  }|");
  GIVES(code_type(given("{\n  a = {1|"), "}"), "{\n  a = {1}|");
}

static void lines_move_in_and_out_and_into_comments(void **state) {
  (void)state;
  GIVES(code_indent(given("a^a\n\nb\n|c"), 1), "^  aa\n\n  b|\nc");
  GIVES(code_indent(&edit, -1), "^aa\n\nb|\nc");
  GIVES(code_indent(&edit, -1), "^aa\n\nb|\nc");
  GIVES(code_indent(given("a|b"), 1), "a |b");
  GIVES(code_indent(given("   a|b"), -1), " a|b");
  GIVES(code_toggle_comment(given("^  a\n\n    b|")), "^  // a\n\n  //   b|");
  GIVES(code_toggle_comment(&edit), "^  a\n\n    b|");
  assert_int_equal(code_erase_target(given("    |a")), 2);
  assert_int_equal(code_home(given("  a|")), 2);
  assert_int_equal(code_home(given("  |a")), 0);
  GIVES(code_paste(given("|"), "a\r\nb\rc"), "a\nb\nc|");
  GIVES(code_paste(given("|"), "\u00A0\u00A0int\u00A0é"), "  int é|");
}

static void brackets_and_words_are_found(void **state) {
  (void)state;
  const char *text = "f(\")\", /* ( */ g(')'))";
  int last = (int)strlen(text) - 1;
  assert_int_equal(code_matching_bracket(text, 1), last);
  assert_int_equal(code_matching_bracket(text, last), 1);
  assert_int_equal(code_matching_bracket(text, 3), -1);
  assert_true(code_is_in_block_comment(text, 10));
  assert_int_equal(code_find("ab AB ab", "ab", 1, 1), 3);
  assert_int_equal(code_find("ab AB ab", "ab", 7, 1), 0);
  assert_int_equal(code_find("ab AB ab", "ab", 0, -1), 6);
  assert_int_equal(code_find("ab AB ab", "ab", 6, -1), 3);
  assert_int_equal(code_find("ab", "c", 0, 1), -1);
  assert_int_equal(code_count_found("ab AB ab", "ab", 8), 3);
}

static void characters_keep_their_columns(void **state) {
  (void)state;
  assert_int_equal(text_edit_neighbour(given("ae\u0301|"), -1, false), 1);
  assert_int_equal(text_edit_neighbour(given("|s[t]"), 1, true), 1);
  assert_int_equal(lines_column_at("x\na\t中b", 7), 6);
  assert_int_equal(lines_position_at("a\t中b", 0, 5.4F), 5);
  assert_int_equal(lines_position_at("ab\ncd", 0, 9), 2);
}

static void marks_and_the_caret_follow_their_lines(void **state) {
  (void)state;
  LineShift shift = lines_shift("a\nb\nc\n", "a\nx\ny\nb\nc\n");
  assert_int_equal(lines_follow(shift, 0), 0);
  assert_int_equal(lines_follow(shift, 1), 3);
  shift = lines_shift("a\nb\nc\n", "a\nbb\nc\n");
  assert_int_equal(lines_follow(shift, 1), -1);
  assert_int_equal(lines_follow(shift, 2), 2);
  text_edit_become(given("a\nb|c"), "new\na\nbc");
  assert_string_equal(shown(), "new\na\nb|c");
}

static void any_edits_are_undone_and_redone_exactly(void **state) {
  (void)state;
  static const char *const PIECES[] = {"a", " ",  "{",  "}",  "(",  ")",  "é",
                                       "è", "中", "\t", "//", "/*", "\"", "x\r\ny"};
  Random random = {7};
  for (int round = 0; round < 100; round++) {
    given("int f() {\n  é|\n}");
    for (int step = 0; step < 80; step++) {
      uint64_t roll = random_next(&random);
      int direction = roll >> 8 & 1 ? 1 : -1;
      const char *piece = PIECES[(roll >> 16) % COUNT_OF(PIECES)];
      int near = text_edit_neighbour(&edit, direction, roll >> 9 & 1);
      switch (roll % 10) {
        case 0: code_type(&edit, piece); break;
        case 1: code_paste(&edit, piece); break;
        case 2: code_break_line(&edit); break;
        case 3: code_indent(&edit, direction); break;
        case 4: code_toggle_comment(&edit); break;
        case 5: text_edit_erase(&edit, near); break;
        case 6: text_edit_travel(&edit, direction); break;
        case 7:
          text_edit_become(&edit, arena_printf(test_arena(), "%s\n%s", piece,
                                               roll >> 10 & 3 ? text_edit_text(&edit) : ""));
          break;
        default: text_edit_move(&edit, near, roll >> 10 & 1);
      }
      const char *text = text_edit_text(&edit);
      assert_string_equal(utf8_repaired(test_arena(), text), text);
      assert_int_equal(utf8_start(text, edit.caret), edit.caret);
      assert_int_equal(strlen(text), edit.bytes.count);
    }
    while (text_edit_travel(&edit, 1)) continue;
    const char *last = arena_strdup(test_arena(), text_edit_text(&edit));
    while (text_edit_travel(&edit, -1)) continue;
    assert_string_equal(text_edit_text(&edit), "int f() {\n  é\n}");
    while (text_edit_travel(&edit, 1)) continue;
    assert_string_equal(text_edit_text(&edit), last);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(undo_takes_back_a_word_and_restores_the_selection),
      cmocka_unit_test(history_holds_edits_and_is_bounded),
      cmocka_unit_test(a_new_line_is_indented),
      cmocka_unit_test(lines_move_in_and_out_and_into_comments),
      cmocka_unit_test(brackets_and_words_are_found),
      cmocka_unit_test(characters_keep_their_columns),
      cmocka_unit_test(marks_and_the_caret_follow_their_lines),
      cmocka_unit_test(any_edits_are_undone_and_redone_exactly),
  };
  return cmocka_run_group_tests(tests, NULL, finish);
}
