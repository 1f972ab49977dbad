#include "editor/lines.h"

#include <limits.h>
#include <string.h>

#include "base/integers.h"
#include "base/text.h"
#include "base/utf8.h"

int lines_number_at(const char *text, int position) {
  int line = 0;
  for (const char *at = text; (at = memchr(at, '\n', (size_t)(text + position - at))); at++) line++;
  return line;
}

int lines_count(const char *text) {
  return lines_number_at(text, (int)strlen(text)) + 1;
}

int lines_start_of(const char *text, int line) {
  const char *start = text;
  for (const char *end; line > 0 && (end = strchr(start, '\n')); line--) start = end + 1;
  return (int)(start - text);
}

TextRange lines_around(const char *text, int position) {
  int start = position;
  while (start > 0 && text[start - 1] != '\n') start--;
  return (TextRange){start, position + (int)strcspn(text + position, "\n")};
}

int lines_character_width(const char *text, int length, int column) {
  if (*text == '\t') return TAB_COLUMNS - column % TAB_COLUMNS;
  return int_clamp(utf8_columns(text, length), 1, 2);
}

int lines_column_at(const char *text, int position) {
  int column = 0;
  for (int at = lines_around(text, position).start, length; at < position; at += length) {
    bool is_plain = text[at] != '\t' && (unsigned char)(text[at] | text[at + 1]) < 0x80;
    length = is_plain ? 1 : utf8_grapheme_length(text + at);
    column += is_plain ? 1 : lines_character_width(text + at, length, column);
  }
  return column;
}

int lines_position_at(const char *text, int start, float column) {
  int at = start;
  for (int reached = 0; text[at] && text[at] != '\n';) {
    int length = utf8_grapheme_length(text + at);
    int width = lines_character_width(text + at, length, reached);
    if ((float)reached + (float)width / 2 > column) break;
    reached += width;
    at += length;
  }
  return at;
}

static bool starts_line(const char *text, int position) {
  return position == 0 || text[position - 1] == '\n';
}

LineShift lines_shift(const char *before, const char *after) {
  if (text_equal(before, after)) return (LineShift){INT_MAX, INT_MAX, 0};
  TextRange range = text_edit_difference(before, after);
  int end_after = range.end + (int)strlen(after) - (int)strlen(before);
  bool last_is_whole = starts_line(before, range.end) && starts_line(after, end_after);
  return (LineShift){lines_number_at(before, range.start),
                     lines_number_at(before, range.end) + !last_is_whole,
                     lines_count(after) - lines_count(before)};
}

int lines_follow(LineShift shift, int line) {
  return line >= shift.first_moved ? line + shift.growth : line < shift.first_changed ? line : -1;
}
