#include "input/brackets.h"

#include <string.h>

static const char OPENERS[] = "[{(", CLOSERS[] = "]})", SPACES[] = " \t\v\n";

static bool is_one_of(char character, const char *set) {
  return character && strchr(set, character);
}

static const char *skip_spaces_and_comments(const char *at) {
  for (at += strspn(at, SPACES); *at == '#' || (at[0] == '/' && at[1] == '/');) {
    at += strcspn(at, "\n");
    at += strspn(at, SPACES);
  }
  return at;
}

static Span word_at(const char *at) {
  return (Span){at, at + strcspn(at, " \t\v\n,;=\"'[]{}()")};
}

// Only calls that leave their numbers as they are: zeros(8) is not the number 8.
static bool is_wrapping_call(Span word) {
  static const char *const names[] = {"array", "asarray", "tensor", "matrix",  "list",
                                      "c",     "int32",   "int64",  "float32", "float64"};
  if (*word.end != '(') return false;
  for (const char *at = word.begin; at < word.end; at++)
    if (*at == '.') word.begin = at + 1;
  for (int i = 0; i < COUNT_OF(names); i++)
    if (span_is(word, names[i])) return true;
  return false;
}

const char *brackets_find(Span text) {
  const char *start = skip_spaces_and_comments(text.begin);
  const char *equals = start + strcspn(start, "=\n");
  if (is_wrapping_call(word_at(start))) return start;
  if (*equals == '=') start = skip_spaces_and_comments(equals + 1);
  if (is_wrapping_call(word_at(start))) return start;
  if (!is_one_of(*start, OPENERS)) return NULL;

  // A title may begin with a bracket too: "[Draft] Heights".
  while (is_one_of(text.end[-1], " \t\v\n;")) text.end--;
  bool ends_as_array = is_one_of(text.end[-1], CLOSERS);
  return ends_as_array || !is_letter(start[1]) ? start : NULL;
}

enum { DEEPEST = 8 };

typedef struct {
  const char *opener;
  bool is_call, has_rows;
} Level;

typedef struct {
  NumbersReader *reading;
  const char *at;
  Level levels[DEEPEST];
  int depth;
} Parser;

static Span character_at(const char *at) {
  return (Span){at, at + 1};
}

static bool row_is_open(const NumbersReader *reading) {
  return reading->values.count > (reading->row_ends.count ? ARRAY_LAST(reading->row_ends) : 0);
}

static bool open_level(Parser *parser, bool is_call) {
  Span opener = character_at(parser->at++);
  if (parser->depth == DEEPEST)
    return reading_refuse(parser->reading, opener, "is nested too deep");
  // Accountants write -3 as (3).
  bool follows_numbers = row_is_open(parser->reading) ||
                         (*opener.begin == '(' && !parser->depth && parser->reading->values.count);
  if (!is_call && follows_numbers)
    return reading_refuse(parser->reading, opener, "was not expected after a number");
  parser->levels[parser->depth++] = (Level){opener.begin, is_call, false};
  return true;
}

static bool close_level(Parser *parser) {
  Span closer = character_at(parser->at++);
  const Level *level = parser->depth ? &parser->levels[--parser->depth] : NULL;
  if (!level || CLOSERS[strchr(OPENERS, *level->opener) - OPENERS] != *closer.begin)
    return reading_refuse(parser->reading, closer, "has no opening bracket to match it");
  bool is_row = !level->is_call && !level->has_rows;
  if (is_row) reading_end_row(parser->reading);
  if (parser->depth) parser->levels[parser->depth - 1].has_rows |= is_row || level->has_rows;
  return true;
}

// "dtype=int32" and whatever else follows the array in a call.
static void skip_named_arguments(Parser *parser) {
  for (int depth = 0; *parser->at && (depth || *parser->at != ')'); parser->at++)
    depth += (*parser->at == '(') - (*parser->at == ')');
}

static bool read_quoted(Parser *parser) {
  const char *quote = parser->at, *end = strchr(quote + 1, *quote);
  if (!end) return reading_refuse(parser->reading, character_at(quote), "is never closed");
  parser->at = end + 1;
  Span cell = span_trimmed((Span){quote + 1, end});
  if (!span_length(cell))
    return reading_refuse(parser->reading, (Span){quote, end + 1}, "is empty");
  return reading_add_cell(parser->reading, cell, ',');
}

static bool read_word(Parser *parser) {
  Span word = word_at(parser->at);
  parser->at = word.end;
  if (is_wrapping_call(word)) return open_level(parser, true);
  if (!span_length(word)) word.end++;
  if (!parser->depth) return reading_refuse(parser->reading, word, "is outside the brackets");

  const Level *level = &parser->levels[parser->depth - 1];
  if (level->is_call && *word.end == '=') {
    skip_named_arguments(parser);
    return true;
  }
  if (level->has_rows) return reading_refuse(parser->reading, word, "is outside the rows");
  if (word.end[-1] == 'f' && span_has(word, '.')) word.end--;  // C's 1.5f
  return reading_add_word(parser->reading, word);
}

static bool read_token(Parser *parser) {
  char first = *parser->at;
  if (is_one_of(first, OPENERS)) return open_level(parser, false);
  if (is_one_of(first, CLOSERS)) return close_level(parser);
  if (is_one_of(first, "\"'") && parser->depth) return read_quoted(parser);
  if (!is_one_of(first, ",;")) return read_word(parser);
  // MATLAB ends a row with a semicolon.
  if (first == ';' && row_is_open(parser->reading)) reading_end_row(parser->reading);
  parser->at++;
  return true;
}

bool brackets_read(NumbersReader *reading, const char *start) {
  if (reading->format.column)
    return error_set(reading->error, ERROR_INPUT, "an array in brackets has no columns to pick");
  Parser parser = {.reading = reading, .at = start};
  while (*(parser.at = skip_spaces_and_comments(parser.at)))
    if (!read_token(&parser)) return false;
  if (parser.depth)
    return reading_refuse(reading, character_at(parser.levels[parser.depth - 1].opener),
                          "is never closed");
  if (row_is_open(reading)) reading_end_row(reading);

  int rows = reading->row_ends.count;
  if (!reading->format.table && rows > 1 && reading->values.count > rows)
    reading->notices[NOTICE_LAYOUT] =
        arena_printf(reading->arena, "the %d rows were read as one list", rows);
  return true;
}
