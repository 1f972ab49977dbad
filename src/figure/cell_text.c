#include "figure/cell_text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/describe.h"
#include "analysis/lineage.h"

enum { MOST_LETTERS = 52, MOST_PLAIN_LETTERS = 8 };
// The form with four digits.
enum { SHORT_FLOAT_FORM = CELL_TEXT_FORMS - 4, LONGEST_FLOAT = 7, LARGEST_SHORTENED = 1000 };

static const char *with_minus_sign(Arena *arena, const char *before, const char *number) {
  bool negative = number[0] == '-';
  if (!negative && !*before) return arena_strdup(arena, number);
  return arena_printf(arena, "%s%s%s", before, negative ? "−" : "", number + negative);
}

static const char *rounded(Arena *arena, double number, int digits) {
  char text[32];
  snprintf(text, sizeof text, "%.*g", digits, number);
  char *exponent = strchr(text, 'e');
  if (exponent) snprintf(exponent, 8, "e%ld", strtol(exponent + 1, NULL, 10));
  return with_minus_sign(arena, "≈", text);
}

const char *cell_text_of_value(Arena *arena, Value value, int form) {
  double number = value_number(value);
  if (value.type == VALUE_NONE) return "?";
  if (form >= CELL_TEXT_FORMS) return "…";
  if (isinf(number)) return number < 0 ? "−∞" : "∞";
  if (form == 0 || isnan(number)) return with_minus_sign(arena, "", value_text(value).text);
  return rounded(arena, number, CELL_TEXT_FORMS - form);
}

static const char *range_text(Arena *arena, Coverage coverage, int form) {
  if (coverage.count == 1 || coverage.first == coverage.last)
    return arena_printf(arena, "%d", coverage.first);
  if (coverage.count == coverage.last - coverage.first + 1)
    return arena_printf(arena, "%d..%d", coverage.first, coverage.last);
  if (coverage.count == 2) return arena_printf(arena, "%d, %d", coverage.first, coverage.last);
  if (form > 0) return arena_printf(arena, "%d,…,%d", coverage.first, coverage.last);
  return arena_printf(arena, "%d of %d..%d", coverage.count, coverage.first, coverage.last);
}

static bool is_in_order(const char *letters) {
  for (; letters[1]; letters++)
    if (letters[1] != (letters[0] == 'z' ? 'A' : letters[0] + 1)) return false;
  return true;
}

// "a…p" is kept for letters in alphabetical order; others show how they start.
static const char *letters_text(Arena *arena, const char *letters, int form) {
  int length = (int)strlen(letters), kept = CELL_TEXT_FORMS + 1 - form;
  if (length <= 3 || (form == 0 && length <= MOST_PLAIN_LETTERS)) return letters;
  if (is_in_order(letters)) return arena_printf(arena, "%c…%c", letters[0], letters[length - 1]);
  if (form == 0 || length <= kept) return letters;
  return arena_printf(arena, "%.*s…", kept, letters);
}

static bool is_long_fraction(Value value) {
  return value_type_is_float(value.type) && fabs(value_number(value)) < LARGEST_SHORTENED &&
         strlen(value_text(value).text) > LONGEST_FLOAT;
}

const char *cell_text(Arena *arena, const Analysis *analysis, int write_index, CellLabels labels,
                      int form) {
  const Write *write = &analysis->writes.items[write_index];
  if (form >= CELL_TEXT_FORMS) return "…";
  if (labels != LABELS_VALUES && write->identity) return "id";
  if (labels != LABELS_VALUES && write->coverage.count > 0) {
    const char *letters = labels == LABELS_LETTERS && analysis->trace->input.count <= MOST_LETTERS
                              ? lineage_letters(arena, analysis, write_index, MOST_LETTERS)
                              : NULL;
    return letters && *letters ? letters_text(arena, letters, form)
                               : range_text(arena, write->coverage, form);
  }
  if (describe_is_infinite(write)) return describe_value(arena, write);
  // All the digits would make every number small. They matter where an operator's rounding does.
  if (form < SHORT_FLOAT_FORM && !analysis->trace->run.uses_op && is_long_fraction(write->value))
    form = SHORT_FLOAT_FORM;
  return cell_text_of_value(arena, write->value, form);
}
