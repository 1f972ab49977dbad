#include <dirent.h>
#include <string.h>

#include "base/array.h"
#include "base/file.h"
#include "base/random.h"
#include "base/text.h"
#include "base/utf8.h"
#include "support/testing.h"

static void arrays_keep_their_items_as_they_grow(void **state) {
  (void)state;
  Arena *arena = arena_new();
  IntArray evens = {0}, odds = {0};
  for (int i = 0; i < 100000; i++) {
    ARRAY_PUSH(arena, evens, 2 * i);
    ARRAY_PUSH(arena, odds, 2 * i + 1);
  }
  for (int i = 0; i < 100000; i++) assert_int_equal(evens.items[i] + odds.items[i], 4 * i + 1);
  arena_free(arena);
}

static void words_for_people(void **state) {
  (void)state;
  const char *const names[] = {"blelloch", "hillis-steele", "gather"};
  assert_string_equal(text_suggest("belloch", names, 3), "blelloch");
  assert_string_equal(text_suggest("hillis", names, 3), "hillis-steele");
  assert_null(text_suggest("quicksort", names, 3));
  assert_string_equal(text_alternatives(test_arena(), names, 3),
                      "blelloch, hillis-steele or gather");
  assert_string_equal(text_grouped(test_arena(), -1048006), "-1,048,006");
}

static void the_generator_is_splitmix64(void **state) {
  (void)state;
  Random random = {0};
  assert_true(random_next(&random) == 0xE220A8397B1DCDAFU);
}

static int count_entries(const char *folder) {
  DIR *listing = opendir(folder);
  int count = 0;
  while (listing && readdir(listing)) count++;
  if (listing) closedir(listing);
  return count - 2;
}

static void a_discarded_write_spares_the_earlier_file(void **state) {
  (void)state;
  const char *folder = arena_printf(test_arena(), "%s/new/folder", test_folder());
  const char *path = arena_printf(test_arena(), "%s/file", folder);
  Error error;
  assert_true(file_write(path, "first", 5, &error));

  PendingFile file;
  assert_true(file_begin(test_arena(), path, &file, &error));
  fputs("second", file.stream);
  file_discard(&file);

  FileContents contents;
  assert_true(file_read(test_arena(), path, 5, &contents, &error));
  assert_string_equal(contents.bytes, "first");
  assert_int_equal(count_entries(folder), 1);
  assert_false(file_read(test_arena(), path, 4, &contents, &error));
  assert_contains(error.message, "limit of 4 bytes");
}

static void utf8_is_walked_by_character_grapheme_and_column(void **state) {
  (void)state;
  const char *text = "e\u0301前\xFFz";
  assert_int_equal(utf8_count(text, 99), 5);
  assert_int_equal(utf8_skip(text, 3), 6);
  assert_int_equal(utf8_start(text, 5), 3);
  assert_int_equal(utf8_grapheme_length(text), 3);
  assert_int_equal(utf8_columns(text, 6), 3);
  assert_string_equal(utf8_repaired(test_arena(), "a\xED\xA0\x80\x01\xE2"),
                      "a\uFFFD\uFFFD\uFFFD\uFFFD\uFFFD");
}

static void an_error_keeps_its_place_apart_from_its_cause(void **state) {
  (void)state;
  Error error;
  error_set(&error, ERROR_INPUT, "line 9: not a place");
  error_at_line(&error, 3, 2);
  error_in_file(&error, "a: b.txt");
  error_in_option(&error, "with-file", "--with-file");
  assert_string_equal(error.message,
                      "--with-file: a: b.txt: line 3, column 2: line 9: not a place");
  assert_string_equal(error_cause(&error), "line 9: not a place");
  assert_true(error.line == 3 && error.column == 2);
  assert_string_equal(error.file, "a: b.txt");
  error_in_option(&error, "input", arena_printf(test_arena(), "%2000s", ""));
  assert_string_equal(error.option, "with-file");
  assert_ptr_equal(error_cause(&error), error.message);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(arrays_keep_their_items_as_they_grow),
      cmocka_unit_test(words_for_people),
      cmocka_unit_test(utf8_is_walked_by_character_grapheme_and_column),
      cmocka_unit_test(the_generator_is_splitmix64),
      cmocka_unit_test(a_discarded_write_spares_the_earlier_file),
      cmocka_unit_test(an_error_keeps_its_place_apart_from_its_cause),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
