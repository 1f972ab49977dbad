#include "input/cells.h"

#include <string.h>

#include "base/array.h"
#include "input/literal.h"

static const char DELIMITERS[] = {';', '\t', '|', ','};  // The strongest first.

// The quote that closes the one at `quote`, or NULL. A doubled quote stands for itself.
static const char *closing_quote(const char *quote, const char *end) {
  for (const char *at = quote + 1; at < end; at++) {
    if (*at != *quote) continue;
    if (at + 1 == end || at[1] != *quote) return at;
    at++;
  }
  return NULL;
}

// The last character of the quoted cell that opens at `at`; `at` itself if none does.
static const char *skip_quoted(Span text, const char *at) {
  if (*at != '"') return at;
  if (at > text.begin && !is_blank(at[-1]) && !memchr(DELIMITERS, at[-1], sizeof DELIMITERS))
    return at;
  const char *closing = closing_quote(at, text.end);
  return closing ? closing : at;
}

bool cells_next_line(Span *rest, Span *line) {
  if (rest->begin == rest->end) return false;
  const char *at = rest->begin;
  while (at < rest->end && *at != '\n') at = skip_quoted(*rest, at) + 1;
  *line = (Span){rest->begin, at};
  rest->begin = at + (at < rest->end);
  return true;
}

CellCursor cells_of(Span line, char delimiter) {
  return (CellCursor){delimiter == DELIMITER_BLANKS ? span_trimmed(line) : line, delimiter, false};
}

static Span unquoted(Span cell) {
  if (span_length(cell) < 2 || (*cell.begin != '"' && *cell.begin != '\'')) return cell;
  if (closing_quote(cell.begin, cell.end) != cell.end - 1) return cell;
  return span_trimmed((Span){cell.begin + 1, cell.end - 1});
}

bool cells_next(CellCursor *cursor, Span *cell) {
  if (cursor->ended) return false;
  Span *rest = &cursor->rest;
  bool by_blanks = cursor->delimiter == DELIMITER_BLANKS;
  const char *at = rest->begin;
  while (at < rest->end && !(by_blanks ? is_blank(*at) : *at == cursor->delimiter))
    at = skip_quoted(*rest, at) + 1;
  *cell = unquoted(span_trimmed((Span){rest->begin, at}));
  cursor->ended = at == rest->end;
  rest->begin = at + !cursor->ended;
  if (by_blanks) *rest = span_trimmed(*rest);
  return true;
}

Span cells_at(Span line, char delimiter, int column) {
  CellCursor cursor = cells_of(line, delimiter);
  Span cell;
  for (int i = 0; cells_next(&cursor, &cell); i++)
    if (i == column) return cell;
  return (Span){line.end, line.end};
}

static bool is_numeric(Span cell) {
  for (const char *at = cell.begin; at < cell.end; at++) {
    if (is_digit(*at)) continue;
    bool after_digit = at > cell.begin && is_digit(at[-1]);
    bool is_exponent = (*at == 'e' || *at == 'E') && after_digit;
    bool is_sign = (*at == '-' || *at == '+') && !after_digit;
    if (!is_exponent && !is_sign && !is_blank(*at) && !strchr(".,;'/", *at)) return false;
  }
  return true;
}

static bool is_wordlike(char character) {
  return is_letter(character) || (unsigned char)character >= 0x80;
}

// What programs write in place of a number: not a heading, though it is a word.
static bool marks_missing_number(Span cell) {
  static const char *const marks[] = {"na", "n/a", "#n/a", "null", "none"};
  for (int i = 0; i < COUNT_OF(marks); i++)
    if (span_is(cell, marks[i])) return true;
  return literal_is_not_finite(cell) || (*cell.begin == '#' && strchr("!?", cell.end[-1]));
}

CellKind cells_kind(Span cell) {
  if (!span_length(cell)) return CELL_EMPTY;
  if (is_numeric(cell) || marks_missing_number(cell)) return CELL_NUMERIC;
  // A word has a letter before any digit, as in "x1" and "(cm)" but not "1x".
  bool after_digit = false;
  for (const char *at = cell.begin; at < cell.end; at++) {
    if (is_wordlike(*at) && !after_digit) return CELL_WORDS;
    after_digit = is_digit(*at) || (after_digit && !is_blank(*at));
  }
  return CELL_OTHER;
}

LineShape cells_shape(Span line, char delimiter) {
  LineShape shape = {0};
  CellCursor cursor = cells_of(line, delimiter);
  Span cell;
  for (int count = 1; cells_next(&cursor, &cell); count++) {
    CellKind kind = cells_kind(cell);
    if (kind != CELL_EMPTY) shape.cells = count;
    shape.numeric += kind == CELL_NUMERIC;
    shape.others += kind == CELL_OTHER;
    shape.words += kind == CELL_WORDS;
  }
  return shape;
}

// The strongest delimiter outside quotes, as a position in DELIMITERS; its count if there is none.
static int strongest_in(Span line) {
  int strongest = COUNT_OF(DELIMITERS);
  for (const char *at = line.begin; at < line.end; at = skip_quoted(line, at) + 1) {
    const char *found = is_digit(*at) ? NULL : memchr(DELIMITERS, *at, (size_t)strongest);
    // A semicolon may end a line of anything: "1,2,3;".
    bool only_ends_list = *at == ';' && at + 1 == line.end && strongest < COUNT_OF(DELIMITERS) &&
                          !literal_read_local((Span){line.begin, at}, true, &(Literal){0});
    if (found && !only_ends_list) strongest = (int)(found - DELIMITERS);
  }
  return strongest;
}

char cells_delimiter(Span text) {
  enum { LINES_JUDGED = 1000, UNDECIDED = COUNT_OF(DELIMITERS) + 1 };
  // Lines with letters count only if all have them, and then the last is the least like a title.
  int of_plain_lines = UNDECIDED, of_last_line = UNDECIDED;
  Span line;
  for (int count = 0; count < LINES_JUDGED && cells_next_line(&text, &line); count++) {
    if (!span_has_any(line, is_digit)) continue;
    of_last_line = strongest_in(line);
    bool is_plain = is_numeric(line) || !span_has_any(line, is_wordlike);
    if (is_plain && of_last_line < of_plain_lines) of_plain_lines = of_last_line;
  }
  int strongest = of_plain_lines == UNDECIDED ? of_last_line : of_plain_lines;
  return strongest < COUNT_OF(DELIMITERS) ? DELIMITERS[strongest] : (char)DELIMITER_BLANKS;
}
