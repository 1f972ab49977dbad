#include "input/reading.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "input/literal.h"

bool reading_refuse(NumbersReader *reading, Span place, const char *predicate) {
  const char *subject = document_quote(reading->arena, place);
  return document_fail(reading->text, place,
                       arena_printf(reading->arena, "%s %s", subject, predicate), reading->error);
}

bool reading_refuse_too_large(NumbersReader *reading, Span place) {
  return reading_refuse(
      reading, place,
      "is outside the range of i32, -2147483648 to 2147483647; --type f32 rounds, "
      "and goes up to 3.4e38");
}

void reading_notice(NumbersReader *reading, NoticeKind kind, Span place, const char *predicate) {
  if (reading->notices[kind]) return;
  reading->notices[kind] =
      arena_printf(reading->arena, "%s on line %d %s", document_quote(reading->arena, place),
                   document_line_of(reading->text, place.begin), predicate);
}

static void notice_read_as(NumbersReader *reading, NoticeKind kind, Span place,
                           const char *number) {
  if (!reading->notices[kind])
    reading_notice(reading, kind, place, arena_printf(reading->arena, "was read as %s", number));
}

static bool to_f32(NumbersReader *reading, Span place, const Literal *literal, Value *value) {
  double exact = strtod(literal->text, NULL);
  *value = value_f32(strtof(literal->text, NULL));
  if (!isfinite(value->f)) return reading_refuse(reading, place, "is too large for f32");
  // Nobody expects a fraction or 1e30 to be exact, but a whole number that changes is a surprise.
  bool is_whole = exact == trunc(exact) && !strpbrk(literal->text, "eE");
  if ((is_whole || value->f == 0) && value->f != exact)
    notice_read_as(reading, NOTICE_ROUNDED, place, value_text(*value).text);
  return true;
}

static bool to_i32(NumbersReader *reading, Span place, const Literal *literal, Value *value) {
  double exact = strtod(literal->text, NULL);
  bool is_whole = exact == trunc(exact), fits = exact >= INT32_MIN && exact <= INT32_MAX;
  *value = value_i32(is_whole && fits ? (int32_t)exact : 0);
  if (reading->format.type == VALUE_I32) {
    if (!is_whole) return reading_refuse(reading, place, "is not a whole number, as i32 must be");
    return fits || reading_refuse_too_large(reading, place);
  }
  reading->saw_fraction |= literal->has_point || !is_whole;
  if (!fits && !reading->too_large.begin) reading->too_large = place;
  return true;
}

static bool add_literal(NumbersReader *reading, Span place, const Literal *literal) {
  if (reading->values.count == NUMBERS_MAX_COUNT)
    return error_set(reading->error, ERROR_INPUT, "there are more than %s numbers, the limit",
                     text_grouped(reading->arena, NUMBERS_MAX_COUNT));
  Value value;
  if (!(reading->format.type == VALUE_F32 ? to_f32 : to_i32)(reading, place, literal, &value))
    return false;
  ARRAY_PUSH(reading->arena, reading->values, value);
  return true;
}

bool reading_add_word(NumbersReader *reading, Span word) {
  Literal literal;
  if (literal_read_plain(word, &literal)) return add_literal(reading, word, &literal);
  if (literal_is_not_finite(word)) return reading_refuse(reading, word, "is not a finite number");
  if (span_is(word, "...") || span_is(word, "…"))
    return reading_refuse(reading, word, "stands for numbers that were left out; give them all");
  if (span_is(word, "/"))
    return reading_refuse(reading, word, "ends a table's row, but this input is one list");
  if (span_length(word) >= sizeof literal.text)
    return reading_refuse(reading, word, "is too long to be a number");
  return reading_refuse(reading, word, "is not a number");
}

void reading_end_row(NumbersReader *reading) {
  ARRAY_PUSH(reading->arena, reading->row_ends, reading->values.count);
}

// Numbers with only commas between them: "3,1,7".
static bool add_chunk(NumbersReader *reading, Span chunk, bool commas_separate) {
  while (chunk.begin < chunk.end && *chunk.begin == ',') chunk.begin++;
  while (chunk.begin < chunk.end && chunk.end[-1] == ',') chunk.end--;
  Literal as_one;
  if (!commas_separate && span_has(chunk, ',') && literal_read_local(chunk, false, &as_one) &&
      !reading->notices[NOTICE_SEPARATOR])
    reading_notice(
        reading, NOTICE_SEPARATOR, chunk,
        arena_printf(reading->arena, "was read as separate numbers (for one number, write %s)",
                     as_one.text));

  for (const char *at = chunk.begin; at < chunk.end; at++) {
    Span word = {at, at};
    while (word.end < chunk.end && *word.end != ',') word.end++;
    if (word.begin < word.end && !reading_add_word(reading, word)) return false;
    at = word.end;
  }
  return true;
}

// "1 000" may be one number, and so may "1 234" when its space is a no-break one.
static void notice_spaced_thousands(NumbersReader *reading, Span previous, Span chunk) {
  if (!previous.begin || chunk.begin != previous.end + 1) return;
  if (*previous.end != NO_BREAK_SPACE && *chunk.begin != '0') return;
  Span both = {previous.begin, chunk.end};
  Literal as_one;
  if (literal_read_local(both, true, &as_one) && as_one.grouped)
    reading_notice(reading, NOTICE_SEPARATOR, both, "was read as separate numbers");
}

static void notice_missing_number(NumbersReader *reading, Span words) {
  const char *comma = NULL, *doubled = NULL;
  bool after_number = false;
  for (const char *at = words.begin; at < words.end; at++) {
    if (*at == ',') {
      if (comma && after_number && !doubled) doubled = at;
      if (!comma) comma = at;
    } else if (doubled && is_digit(*at)) {
      reading_notice(reading, NOTICE_EMPTY, (Span){comma, doubled + 1},
                     "has no number between its commas");
      return;
    } else if (!is_blank(*at)) {
      after_number = *at != '/';
      comma = doubled = NULL;
    }
  }
}

static bool ends_chunk(const NumbersReader *reading, char character) {
  return is_blank(character) || character == ';' || (character == '/' && reading->format.table);
}

bool reading_add_words(NumbersReader *reading, Span words, bool commas_separate) {
  notice_missing_number(reading, words);
  Span previous = {0};
  for (const char *at = words.begin; at < words.end;) {
    if (ends_chunk(reading, *at)) {
      if (*at++ == '/') reading_end_row(reading);
      continue;
    }
    Span chunk = {at, at};
    while (chunk.end < words.end && !ends_chunk(reading, *chunk.end)) chunk.end++;
    notice_spaced_thousands(reading, previous, chunk);
    if (!add_chunk(reading, chunk, commas_separate)) return false;
    previous = chunk;
    at = chunk.end;
  }
  return true;
}

// "1,234" and "1.234" are a fraction where that mark is the decimal one, and otherwise thousands.
static void notice_doubt(NumbersReader *reading, Span cell, const Literal *literal) {
  bool takes_comma = literal->grouped != span_has(cell, ',');
  reading_notice(
      reading, NOTICE_SEPARATOR, cell,
      arena_printf(reading->arena, "was read as %s (for the other reading, give --decimal %s)",
                   literal->text, takes_comma ? "point" : "comma"));
}

bool reading_add_cell(NumbersReader *reading, Span cell, char delimiter) {
  DecimalMark chosen = reading->format.chosen.decimal, known = chosen ? chosen : reading->shown;
  bool has_comma = span_has(cell, ','),
       expects_comma = known ? known == DECIMAL_COMMA : delimiter == ';';
  Literal literal;
  if (!literal_read_local(cell, has_comma ? expects_comma : chosen != DECIMAL_COMMA, &literal))
    return reading_add_words(reading, cell, false);
  reading->saw_decimal_comma |= literal.decimal_comma && !literal.ambiguous;
  reading->saw_decimal_point |= literal.has_point && !literal.decimal_comma && !literal.ambiguous;
  reading->saw_ambiguous |= literal.ambiguous;
  if (chosen == DECIMAL_POINT && literal.decimal_comma)
    return reading_refuse(reading, cell, "has a decimal comma, and --decimal is point");
  if (chosen || reading->notices[NOTICE_SEPARATOR]) return add_literal(reading, cell, &literal);
  if (literal.ambiguous && (has_comma || known != DECIMAL_POINT))
    notice_doubt(reading, cell, &literal);
  else if (literal.grouped || (literal.decimal_comma && delimiter != ';'))
    notice_read_as(reading, NOTICE_SEPARATOR, cell, literal.text);
  return add_literal(reading, cell, &literal);
}
