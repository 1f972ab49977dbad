#include <string.h>

#include "base/array.h"
#include "base/random.h"
#include "base/text.h"
#include "input/document.h"
#include "input/numbers.h"
#include "support/testing.h"

typedef struct {
  const char *text;
  const char *clean;    // What it must read as; NULL if it must be refused.
  const char *message;  // Part of the notice or the error; NULL if there must be none.
  NumbersFormat format;
} Case;

static void check_sized(Case example, size_t size) {
  Numbers numbers;
  const char *notice;
  Error error;
  if (!numbers_read(test_arena(), example.text, size, example.format, &numbers, &notice, &error)) {
    if (example.clean) fail_msg("%s was refused: %s", example.text, error.message);
    assert_int_equal(error.kind, ERROR_INPUT);
    assert_contains(error.message, example.message);
    return;
  }
  const char *read = numbers_text(test_arena(), &numbers);
  if (!example.clean || !text_equal(read, example.clean))
    fail_msg("%s was read as %s", example.text, read);
  if (!example.message != !notice)
    fail_msg("%s gave the notice: %s", example.text, notice ? notice : "none");
  if (notice) assert_contains(notice, example.message);
}

static void check(const char *text, const char *clean, const char *message) {
  check_sized((Case){text, clean, message, {0}}, strlen(text));
}

static void check_as(NumbersFormat format, const char *text, const char *clean,
                     const char *message) {
  check_sized((Case){text, clean, message, format}, strlen(text));
}

static void reads_every_clean_form(void **state) {
  (void)state;
  static const char *const forms[] = {"3 -1 7",
                                      "3,-1,7",
                                      "3, -1, 7,",
                                      "3\t-1\t7\n",
                                      "3;-1;7",
                                      "3,-1,7;",
                                      "3\n-1\n7\n",
                                      "3\r\n-1\r\n7\r\n",
                                      "3\r-1\r7",
                                      "\n\n3\n\n-1\n\n7\n\n",
                                      "  3   -1 , 7 ",
                                      "3,\n-1,\n7",
                                      "[3, -1, 7]",
                                      "{3,-1,7}",
                                      "(3, -1, 7)",
                                      "[ 3 -1\n  7]",
                                      "array([ 3, -1,  7])",
                                      "np.array([3, -1, 7], dtype=np.int32)",
                                      "int a[3] = {3, -1, 7};  // three",
                                      "tensor([3, -1, 7], device='cuda:0')",
                                      "[np.int64(3), np.int64(-1), np.int64(7)]",
                                      "[[3], [-1], [7]]",
                                      "[\"3\", \"-1\", \"7\"]",
                                      "\"3\",\"-1\",\"7\"",
                                      "\"3 -1 7\"",
                                      "'3' '-1' '7'",
                                      ",,\n,3,\n,-1,\n,7,\n,,",
                                      "\xEF\xBB\xBF+3 -1 0007",
                                      "3\u00A0\u22121\u00A07",
                                      "3 \u20131 7e0",
                                      "sep=;\n3;-1;7",
                                      "# saved by NumPy\n3\n-1\n7",
                                      "| 3 | -1 | 7 |"};
  for (int i = 0; i < COUNT_OF(forms); i++) check(forms[i], "3 -1 7", NULL);
  check("100 200 300", "100 200 300", NULL);
  check("```json\n[3, 1]\n```\n", "3 1", NULL);
  check("3\u3000\u200E\u20111\u060C 7\u20030", "3 -1 7 0", NULL);
  check("10\u00B2", NULL, "line 1, column 1");
  check("\uFF13\uFF0C\uFF11 7 0", "3 1 7 0", "separate numbers");
  check("[1,000]", "1 0", NULL);
}

static void reads_utf16(void **state) {
  (void)state;
  check_sized((Case){"\xFF\xFE\x33\0\r\0\n\0\x12\x22\x31\0", "3 -1", NULL, {0}}, 12);
  check_sized((Case){"\xFE\xFF\0\x33\0\t\0\x31", "3 1", NULL, {0}}, 8);
  check_sized((Case){"\xFF\xFE\x33\0\r", NULL, "damaged", {0}}, 5);
  check_sized((Case){"3\0 \0", NULL, "not text", {0}}, 4);
}

static void chooses_one_type(void **state) {
  (void)state;
  check("1e3 2", "1000 2", NULL);
  check("1 2.5", "1.0 2.5", NULL);
  check("1e-1", "0.1", NULL);
  check("{1.5f, 2.f}", "1.5 2.0", NULL);
  check("1e10 .5", "1.0e+10 0.5", NULL);
  check("-2147483648 2147483647", "-2147483648 2147483647", NULL);
  check("16777217 0.5", "16777216.0 0.5", "was read as 16777216");
  check_as((NumbersFormat){.type = VALUE_F32}, "1 2", "1.0 2.0", NULL);
  check_as((NumbersFormat){.type = VALUE_I32}, "1.0 2", "1 2", NULL);
  check_as((NumbersFormat){.type = VALUE_I32}, "1 2.5", NULL, "\"2.5\" is not a whole number");
}

static void sets_headings_and_labels_aside_with_a_notice(void **state) {
  (void)state;
  check("height\n3\n1\n", "3 1", "\"height\" on line 1 was read as a heading");
  check("Heights, 2024; all\n\nHeight in cm\n3\n1\n", "3 1", "down to 3");
  check("[Draft] Heights\n3\n1\n", "3 1", "heading");
  check("\"Height\n(cm)\"\n\"3\"\n\"1\"\n", "3 1", "heading");
  check("a,b\n3,1\n", "3 1", "heading");
  check("heights,3,1", "3 1", "\"heights\" on line 1 was read as a label");
  check("heights: 3 1", "3 1", "label");
  check("name,cm\n\"Lee, A\",3\nBo,1\n", "3 1", "only column 2 (\"cm\")");
  check("Al,3\nBo,1\nTotal,4\n", "3 1", "\"Total,4\" on line 3 was left out");
  check(",cm\n0,3\n1,1\n", "3 1", "only column 2");
  check("2024-01-01;3\n2024-01-02;1\n", "3 1", "only column 2");
}

static void picks_a_column(void **state) {
  (void)state;
  const char *sheet = "Class 4\nname;Height;kg\nAl;170;60,5\nBo;180;\n";
  check(sheet, NULL, "--column: 2 (\"Height\") or 3 (\"kg\")");
  check_as((NumbersFormat){.column = "height"}, sheet, "170 180", "heading");
  check_as((NumbersFormat){.column = "3"}, sheet, "60.5", "line 4 has no number");
  check_as((NumbersFormat){.column = "age"}, sheet, NULL, "no column \"age\"");
  check_as((NumbersFormat){.column = "name"}, sheet, NULL, "line 3, column 1");
  check_as((NumbersFormat){.column = "x"}, "x,x\n1,2\n3,4", NULL, "more than one");
  check_as((NumbersFormat){.column = "in cm"}, "in cm\n1\n3", "1 3", "heading");
  check_as((NumbersFormat){.column = "2"}, "1 2\n3 4", "2 4", "give --header");
}

static void never_guesses_in_silence(void **state) {
  (void)state;
  check("1,5;2,25", "1.5 2.25", NULL);
  check("1,5", "1 5", "write 1.5");
  check("1,000", "1 0", "write 1000");
  check("1,5 2,5", "1 5 2 5", "separate numbers");
  check("1 000 2", "1 0 2", "separate numbers");
  check("1\u202F234", "1 234", "separate numbers");
  check("1,000;2", "1.0 2.0", "was read as 1.000");
  check("1.000;2", "1.0 2.0", "was read as 1.000");
  check("1.234,5;2", "1234.5 2.0", "was read as 1234.5");
  check("\"1,234\",\"5\"", "1234 5", "was read as 1234");
  check("\"1,234\",\"5,5\"", "1.234 5.5", "was read as 1.234");
  check("1,5\n2\n", "1.5 2.0", "was read as 1.5");
  check("x\n1,5\n2,5\n", "1.5 2.5", "was read as 1.5");
  check("1,5\n2,5\n", NULL, "decimal");
  check("3 1\n7 0\n", "3 1 7 0", "one list");
  check("[[3, 1], [7, 0]]", "3 1 7 0", "one list");
  check("3,,7", "3 7", "no number between");
  check("3;;7", "3 7", "empty cell");
}

static void names_the_place_of_a_fault(void **state) {
  (void)state;
  check("3 1 x 0", NULL, "line 1, column 5: \"x\" is not a number");
  check("x 1", NULL, "line 1, column 1");
  check("3 1 x 0\n4 1 6 3", NULL, "line 1, column 5");
  check("1O\n2\n3", NULL, "line 1, column 1");
  check("\u22121\r\n\u22122 3x", NULL, "line 2, column 4");
  check("NaN\n1", NULL, "line 1, column 1: \"NaN\" is not a finite number");
  check("1 2147483648", NULL, "line 1, column 3: \"2147483648\" is outside the range");
  check("1e39 .5", NULL, "too large for f32");
  check("cm\nn/a\n1", NULL, "line 2, column 1");
  check("name,cm\nAl,about 3\nBo,1\nCy,2", NULL, "line 2, column 4");
  check("name,cm\nAl,3\nBo,(1)\nCy,2", NULL, "line 3, column 4");
  check("0x10", NULL, "not a number");
  check("1/2", NULL, "not a number");
  check("1 / 2", NULL, "one list");
  check("array([0, 1, ..., 9])", NULL, "left out");
  check("np.zeros(8)", NULL, "not a number");
  check("[1, 2", NULL, "never closed");
  check("[1, 2)", NULL, "column 6");
  check("[1] 3 1 7", NULL, "outside the brackets");
  check("(3)\n(4)", NULL, "line 2");
  check(" \n", NULL, "no numbers");
  check("[]", NULL, "no numbers");
}

static void keeps_the_rows_of_a_table(void **state) {
  (void)state;
  NumbersFormat table = {.table = true};
  static const char *const forms[] = {"1 2 / 3",       "1 2/3",         "1 2 /\n3", "\n1,2\n3\n\n",
                                      "1\t2\r\n3\r\n", "[[1, 2], [3]]", "[1 2; 3]", "{1,2}\n{3}"};
  for (int i = 0; i < COUNT_OF(forms); i++) check_as(table, forms[i], "1 2 / 3", NULL);
  check_as(table, "1\t2\r\n3\t\r\n", "1 2 / 3", "ends with an empty cell");
  check_as(table, "1 2 / / 3", "1 2 / / 3", NULL);
  check_as(table, "/ 1 /", "/ 1 /", NULL);
  check_as(table, "[[1], [], [3]]", "1 / / 3", NULL);
  check_as(table, "1 2\n\n3\n", "1 2 / / 3", "line 2 was read as an empty row");
  check_as(table, "row,a,b\nfirst,1,2\nsecond,3,\n", "1 2 / 3", "label");
  check_as(table, "1 2; 3 4", NULL, "\"/\" ends a row");
}

static void excerpts_a_long_line(void **state) {
  (void)state;
  const char *text = "0\n1 2 3 4 5 6 7 8 9 10 11 12 13 \u221214 oops 1 2 3 4 5 6 7 8 9 10 11 12 13";
  Numbers numbers;
  const char *notice;
  Error error;
  ErrorExcerpt excerpt;
  assert_false(numbers_read(test_arena(), text, strlen(text), (NumbersFormat){0}, &numbers, &notice,
                            &error));
  assert_true(document_excerpt(test_arena(), text, strlen(text), &error, &excerpt));
  assert_string_equal(excerpt.text, "…7 8 9 10 11 12 13 -14 oops 1 2 3 4 5 6 7 8 9 10 …");
  assert_int_equal(excerpt.before, 23);
  assert_int_equal(excerpt.length, 4);
}

static void assert_reads_back(Arena *arena, const Numbers *numbers) {
  const char *text = numbers_text(arena, numbers), *notice;
  Numbers again;
  Error error;
  NumbersFormat format = {.table = numbers->rows > 0};
  if (!numbers_read(arena, text, strlen(text), format, &again, &notice, &error))
    fail_msg("%s: %s", text, error.message);
  assert_int_equal(again.count, numbers->count);
  assert_int_equal(again.rows, numbers->rows);
  for (int i = 0; i < again.count; i++) {
    assert_int_equal(again.values[i].type, numbers->values[i].type);
    assert_int_equal(again.values[i].bits, numbers->values[i].bits);
  }
  for (int i = 0; i < again.rows; i++)
    assert_int_equal(again.row_starts[i], numbers->row_starts[i]);
}

static void any_text_is_refused_or_reads_back(void **state) {
  (void)state;
  static const char *const pieces[] = {"1", "23", "000", "4",  "5",  " ", " ", ",",    ",",     ";",
                                       ".", "\n", "\n",  "\t", "\"", "[", "]", "/",    "-",     "e",
                                       "x", "(",  ")",   "=",  "# ", "'", "|", "\xE2", "array("};
  Random random = {1};
  Arena *arena = arena_new();
  int accepted = 0;
  for (int trial = 0; trial < 30000; trial++) {
    arena_clear(arena);
    Text text = {.arena = arena};
    for (int left = random_below(&random, 12); left >= 0; left--)
      text_append(&text, pieces[random_below(&random, COUNT_OF(pieces))]);
    NumbersFormat format = {.table = trial % 3 == 0, .column = trial % 7 ? NULL : "1"};
    Numbers numbers;
    const char *notice;
    Error error;
    ErrorExcerpt excerpt;
    if (numbers_read(arena, text.bytes, (size_t)text.length, format, &numbers, &notice, &error)) {
      assert_reads_back(arena, &numbers);
      accepted++;
    } else if (error.line) {
      assert_true(document_excerpt(arena, text.bytes, (size_t)text.length, &error, &excerpt));
    }
  }
  arena_free(arena);
  assert_true(accepted > 1000);
}

static void a_second_reading_is_named_with_its_option(void **state) {
  (void)state;
  const char *years = "Name,2023,2024\nAda,3,4\nBen,1,5\n",
             *summe = "Name;Wert\nA;3\nB;1\nSumme;4\n";
  check_as((NumbersFormat){.column = "2"}, years, "2023 3 1", "give --header");
  check_as((NumbersFormat){.column = "2", .chosen.first_line = LINE_IS_NOT_DATA}, years, "3 1",
           NULL);
  check_as((NumbersFormat){.column = "2", .chosen.first_line = LINE_IS_DATA}, years, "2023 3 1",
           NULL);
  check_as((NumbersFormat){.column = "2024"}, years, "4 5", "read as a heading");
  check_as((NumbersFormat){.column = "2"}, ",0\n0,3\n1,1\n2,7\n", "3 1 7", "give --no-header");
  check_as((NumbersFormat){.column = "2", .chosen.first_line = LINE_IS_DATA}, ",0\n0,3\n1,1\n",
           "0 3 1", NULL);

  check(summe, "3 1 4", "give --footer");
  check("名;値\nA;0,1\nB;0,2\n合計;0,3\n", "0.1 0.2 0.3", "give --footer");
  check("3\n1\n4\n", "3 1 4", NULL);
  check_as((NumbersFormat){.chosen.last_line = LINE_IS_NOT_DATA}, summe, "3 1", "heading");
  check("a,3\nb,1\nTotal,9\n", "3 1", "give --no-footer");
  check_as((NumbersFormat){.chosen.last_line = LINE_IS_DATA}, "a,3\nb,1\nTotal,9\n", "3 1 9",
           "column 2");

  check("1.234\n5.678\n12\n", "1.234 5.678 12.0", "give --decimal comma");
  check("1.234\n5.5\n", "1.234 5.5", NULL);
  check_as((NumbersFormat){.chosen.decimal = DECIMAL_COMMA}, "1.234\n5.678\n12\n", "1234 5678 12",
           NULL);
  check_as((NumbersFormat){.chosen.decimal = DECIMAL_COMMA}, "1,5 2,25", "1.5 2.25", NULL);
  check("1,000;2", "1.0 2.0", "give --decimal point");
  check_as((NumbersFormat){.chosen.decimal = DECIMAL_POINT}, "1,000;2", "1000 2", NULL);
  check_as((NumbersFormat){.chosen.decimal = DECIMAL_POINT}, "1,5;2", NULL, "has a decimal comma");
  check("Nombre\n1\u00A0234\n5\u202F678\n", "1234 5678", "was read as 1234");

  check("3,1,7,\n", "3 1 7", "ends with an empty cell");
  check_as((NumbersFormat){.table = true}, "1;2;3\n4;5;\n", "1 2 3 / 4 5",
           "ends with an empty cell");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(reads_every_clean_form),
      cmocka_unit_test(reads_utf16),
      cmocka_unit_test(chooses_one_type),
      cmocka_unit_test(sets_headings_and_labels_aside_with_a_notice),
      cmocka_unit_test(picks_a_column),
      cmocka_unit_test(never_guesses_in_silence),
      cmocka_unit_test(a_second_reading_is_named_with_its_option),
      cmocka_unit_test(names_the_place_of_a_fault),
      cmocka_unit_test(keeps_the_rows_of_a_table),
      cmocka_unit_test(excerpts_a_long_line),
      cmocka_unit_test(any_text_is_refused_or_reads_back),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
