// Code breaks outside as many brackets as it can, at the loosest operator there, and goes on under
// the open bracket if it fits. A comment is cut into even parts.
#include "figure/panel/code_wrap.h"

#include <string.h>

#include "base/integers.h"
#include "base/utf8.h"

enum { HANGING_INDENT = 4, COMMENT_INDENT = 3 };
enum { ALIGNED_MARGIN = 12 };  // Deeper than any kernel nests.
enum { DEEPEST = 16 };

// What a break costs.
enum {
  AT_STATEMENT = 0,
  AT_COMMA = 2,
  AT_ASSIGNMENT = 3,
  AT_LOGIC = 4,
  AT_SUM = 6,
  AT_OPERATOR = 8,
  FOR_BRACKET = 10,
  FOR_ANOTHER_ROW = 25,
  AT_WORD = 40,
};

typedef struct {
  int at;       // The end of the row.
  int bracket;  // Just past the innermost one that is open there, or 0.
} Break;

static int columns_of(const SyntaxLine *line, int start, int end) {
  return utf8_columns(line->text + start, end - start);
}

// Of a break at the space at `at`.
static int cost_of_space(const SyntaxLine *line, int at) {
  const char *text = line->text;
  char before = text[at - 1], after = text[at + strspn(text + at, " ")];
  if (line->kinds[at + strspn(text + at, " ")] == TOKEN_COMMENT)
    return line->kinds[at - 1] == TOKEN_COMMENT ? 2 * AT_WORD : AT_STATEMENT - 1;
  if (before == ';' || before == '{') return AT_STATEMENT;
  if (before == ')' && !strchr("{+-*/%<>=&|?:", after)) return AT_STATEMENT;
  if (before == ',') return AT_COMMA;
  if (before == '=' && !strchr("=!<>", text[at - 2])) return AT_ASSIGNMENT;
  if (strchr("?:", before) || (strchr("&|", before) && text[at - 2] == before)) return AT_LOGIC;
  if (strchr("+-", before)) return AT_SUM;
  return strchr("*/%<>=&|^", before) && strchr(" =!<>", text[at - 2]) ? AT_OPERATOR : AT_WORD;
}

// Between `least` and `most`. The rest of the line should then take at most `room` columns.
static Break break_code(const SyntaxLine *line, int least, int most, int room) {
  int open[DEEPEST + 1] = {0}, depth = 0, lowest = INT32_MAX;
  Break best = {most, 0};
  for (int at = 1; at <= most; at++) {
    char before = line->kinds[at - 1] == TOKEN_COMMENT ? ' ' : line->text[at - 1];
    if ((before == '(' || before == '[') && depth < DEEPEST) open[++depth] = at;
    if ((before == ')' || before == ']') && depth > 0) depth--;
    bool at_space = line->text[at] == ' ' && line->text[at - 1] != ' ';
    if (at < least || (!at_space && before != '(')) continue;
    int cost = (at_space ? cost_of_space(line, at) : AT_OPERATOR) + FOR_BRACKET * depth;
    if (columns_of(line, at + at_space, line->length) > room) cost += FOR_ANOTHER_ROW;
    if (cost > lowest) continue;
    lowest = cost;
    best = (Break){at, open[depth]};
  }
  return best;
}

static int break_comment(const SyntaxLine *line, int start, int least, int most) {
  int rows = int_divide_up(line->length - start, int_max(1, most - start));
  int even = start + (line->length - start) / rows;
  for (int at = int_max(even, least); at <= most; at++)
    if (line->text[at] == ' ') return at;
  for (int at = most; at >= least; at--)
    if (line->text[at] == ' ') return at;
  return most;
}

void code_wrap_line(Arena *arena, const SourceLines *lines, int index, int columns,
                    CodeRows *rows) {
  const SyntaxLine *line = &lines->items[index];
  int margin = (int)strspn(line->text, " ");
  int hanging = int_min(margin + HANGING_INDENT, columns / 2);
  CodeRow row = {.line = index};
  // A line that is only lined up under a bracket moves left sooner than break.
  int excess = columns_of(line, 0, line->length) - columns;
  if (excess > 0 && margin - excess >= ALIGNED_MARGIN) row.indent = -excess;
  for (;;) {
    int most = row.start + utf8_fitting_length(line->text + row.start, columns - row.indent);
    row.end = most;
    if (most >= line->length) break;
    int first = int_max(row.start, margin), least = first + int_max(3, (most - first) / 4);
    bool is_comment = line->kinds[first] == TOKEN_COMMENT;
    Break chosen = is_comment ? (Break){break_comment(line, first, least, most), 0}
                              : break_code(line, least, most, columns - hanging);
    row.end = chosen.at;
    int next = row.end + (int)strspn(line->text + row.end, " ");
    if (next >= line->length) break;
    ARRAY_PUSH(arena, *rows, row);
    int under = chosen.bracket > row.start && chosen.bracket < chosen.at
                    ? row.indent + columns_of(line, row.start, chosen.bracket)
                    : columns;
    row.indent = under + columns_of(line, next, line->length) <= columns ? under
                 : line->kinds[margin] == TOKEN_COMMENT ? int_min(margin + COMMENT_INDENT, hanging)
                                                        : hanging;
    row.start = next;
  }
  ARRAY_PUSH(arena, *rows, row);
}
