#include "base/utf8.h"

#include <string.h>
#include <utf8proc.h>

#include "base/text.h"

uint32_t utf8_next(const char **text) {
  const utf8proc_uint8_t *bytes = (const utf8proc_uint8_t *)*text;
  utf8proc_int32_t character = *bytes;
  utf8proc_ssize_t length = character < 0x80 ? 1 : utf8proc_iterate(bytes, -1, &character);
  *text += length < 0 ? 1 : length;
  return length < 0 ? UTF8_REPLACEMENT : (uint32_t)character;
}

int utf8_start(const char *text, int position) {
  while (position > 0 && !utf8proc_utf8class[(unsigned char)text[position]]) position--;
  return position;
}

int utf8_count(const char *text, int length) {
  int count = 0;
  for (const char *at = text; at - text < length && *at; count++) utf8_next(&at);
  return count;
}

int utf8_skip(const char *text, int count) {
  const char *at = text;
  for (; count > 0 && *at; count--) utf8_next(&at);
  return (int)(at - text);
}

int utf8_grapheme_length(const char *text) {
  if (!*text) return 0;
  const char *end = text;
  utf8proc_int32_t state = 0, last = (utf8proc_int32_t)utf8_next(&end);
  for (const char *at = end; (unsigned char)*at >= 0x80; end = at) {
    utf8proc_int32_t next = (utf8proc_int32_t)utf8_next(&at);
    if (utf8proc_grapheme_break_stateful(last, next, &state)) break;
    last = next;
  }
  return (int)(end - text);
}

int utf8_columns(const char *text, int length) {
  int columns = 0;
  for (const char *at = text; at - text < length && *at;) {
    uint32_t character = utf8_next(&at);
    columns += character < 0x80 ? 1 : utf8proc_charwidth((utf8proc_int32_t)character);
  }
  return columns;
}

int utf8_fitting_length(const char *text, int columns) {
  int length = 0;
  for (int next; text[length]; length += next) {
    next = utf8_grapheme_length(text + length);
    columns -= utf8_columns(text + length, next);
    if (columns < 0 && length > 0) break;
  }
  return length;
}

bool utf8_is_printable(uint32_t character) {
  if (utf8proc_category((utf8proc_int32_t)character) == UTF8PROC_CATEGORY_CC)
    return character == '\t' || character == '\n' || character == '\r';
  // Cairo refuses the noncharacters, and XML some of them.
  return character != UTF8_REPLACEMENT && (character & 0xFFFE) != 0xFFFE &&
         (character < 0xFDD0 || character > 0xFDEF);
}

char *utf8_repaired(Arena *arena, const char *text) {
  static const char REPLACEMENT[] = "\xEF\xBF\xBD";
  char *repaired = arena_alloc(arena, strlen(text) * strlen(REPLACEMENT) + 1), *end = repaired;
  while (*text) {
    const char *start = text;
    bool is_kept = utf8_is_printable(utf8_next(&text));
    size_t size = is_kept ? (size_t)(text - start) : strlen(REPLACEMENT);
    memcpy(end, is_kept ? start : REPLACEMENT, size);
    end += size;
  }
  return repaired;
}

const char *utf8_past_mark(const char *text) {
  static const char MARK[] = "\xEF\xBB\xBF";
  return text + (text_starts_with(text, MARK) ? strlen(MARK) : 0);
}
