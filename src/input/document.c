#include "input/document.h"

#include <iconv.h>
#include <stdint.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

#include "base/integers.h"
#include "base/utf8.h"

static bool from_utf16(Arena *arena, Span *bytes, Error *error) {
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  if ((intptr_t)converter == -1)
    return error_set(error, ERROR_MACHINE, "this system cannot convert UTF-16 text");
  size_t unread = span_length(*bytes), room = unread / 2 * 3;
  char *from = (char *)bytes->begin, *converted = arena_alloc(arena, room + 1), *to = converted;
  size_t outcome = iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  if (outcome == (size_t)-1) return error_set(error, ERROR_INPUT, "the UTF-16 text is damaged");
  *bytes = (Span){converted, to};
  return true;
}

// 0 for a character that stays as it is. Not every compatibility form is taken, since 10² is not
// 102.
static char plain_form(utf8proc_int32_t character) {
  const utf8proc_property_t *property = utf8proc_get_property(character);
  bool is_space = property->category == UTF8PROC_CATEGORY_ZS;
  if (is_space && (property->decomp_type == UTF8PROC_DECOMP_TYPE_NOBREAK || character == U'\u2009'))
    return NO_BREAK_SPACE;
  // Spaces of no width, and marks of direction.
  if ((character >= 0x200B && character <= 0x200F) || character == 0xFEFF) return ' ';
  if (character == U'“' || character == U'”' || character == U'„') return '"';
  if (character == U'、' || character == U'،') return ',';
  utf8proc_option_t options = property->decomp_type == UTF8PROC_DECOMP_TYPE_WIDE
                                  ? UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT
                                  : UTF8PROC_LUMP | UTF8PROC_NLF2LF;
  utf8proc_int32_t plain;
  bool is_one = utf8proc_decompose_char(character, &plain, 1, options, NULL) == 1;
  return is_one && plain < 0x7F ? (char)plain : '\0';
}

// In place: no character grows.
static Span simplify(char *text) {
  char *to = text;
  for (const char *from = text; *from;) {
    const char *start = from;
    char plain = *from > 0 && *from < 0x7F ? *from++ : plain_form(utf8_next(&from));
    if (plain == '\r' && *from == '\n') continue;
    if (plain)
      *to++ = plain == '\r' ? '\n' : plain;
    else
      while (start < from) *to++ = *start++;
  }
  *to = '\0';
  return (Span){text, to};
}

static bool begins_with(Span span, const char *mark) {
  return span_length(span) >= strlen(mark) && memcmp(span.begin, mark, strlen(mark)) == 0;
}

// Text copied from Markdown may come with the ``` lines around it.
static void blank_out_fences(char *text) {
  for (char *fence = text; (fence = strstr(fence, "```")); fence++)
    if (fence == text || fence[-1] == '\n') memset(fence, ' ', strcspn(fence, " \n"));
}

bool document_decode(Arena *arena, const char *bytes, size_t size, Span *text, Error *error) {
  Span raw = {bytes, bytes + size};
  if ((begins_with(raw, "\xFF\xFE") || begins_with(raw, "\xFE\xFF")) &&
      !from_utf16(arena, &raw, error))
    return false;
  if (begins_with(raw, "PK\x03\x04"))
    return error_set(error, ERROR_INPUT, "this is a workbook or an archive; save it as CSV");
  if (span_has(raw, '\0'))
    return error_set(error, ERROR_INPUT, "this is not text; save it as UTF-8 text or CSV");
  char *copy = (char *)utf8_past_mark(arena_strndup(arena, raw.begin, span_length(raw)));
  *text = simplify(copy);
  blank_out_fences(copy);
  return true;
}

int document_characters(const char *begin, const char *end) {
  return utf8_count(begin, (int)(end - begin));
}

// At most `count` characters on, within the line.
static const char *skip_characters(const char *at, int count) {
  for (; count > 0 && *at && *at != '\n'; count--) utf8_next(&at);
  return at;
}

int document_line_of(Span text, const char *place) {
  int line = 1;
  for (const char *at = text.begin; at < place; at++) line += *at == '\n';
  return line;
}

bool document_fail(Span text, Span place, const char *message, Error *error) {
  const char *line_start = place.begin;
  while (line_start > text.begin && line_start[-1] != '\n') line_start--;
  int line = document_line_of(text, place.begin);
  int column = 1 + document_characters(line_start, place.begin);
  error_set(error, ERROR_INPUT, "%s", message);
  error->length = int_max(1, document_characters(place.begin, place.end));
  return error_at_line(error, line, column);
}

static const char *printable(Arena *arena, Span span) {
  char *copy = arena_strndup(arena, span.begin, span_length(span));
  for (char *at = copy; *at; at++)
    if (is_blank(*at)) *at = ' ';
  return utf8_repaired(arena, copy);
}

enum { LONGEST_QUOTED = 32 };

const char *document_quote(Arena *arena, Span span) {
  const char *cut = skip_characters(span.begin, LONGEST_QUOTED);
  bool is_cut = cut < span.end;
  if (is_cut) span.end = cut;
  return arena_printf(arena, "\"%s%s\"", printable(arena, span), is_cut ? "…" : "");
}

bool document_excerpt(Arena *arena, const char *bytes, size_t size, const Error *error,
                      ErrorExcerpt *excerpt) {
  enum { CONTEXT = 22 };
  Span text = {bytes, bytes};
  Error unused;
  if (error->line < 1 || error->column < 1 || !document_decode(arena, bytes, size, &text, &unused))
    return false;
  const char *at = text.begin;
  for (int line = 1; line < error->line; at++) {
    if (at == text.end) return false;
    line += *at == '\n';
  }
  int skipped = int_max(0, error->column - 1 - CONTEXT);
  int before = error->column - 1 - skipped, length = int_clamp(error->length, 1, LONGEST_QUOTED);
  Span shown = {.begin = skip_characters(at, skipped)};
  shown.end = skip_characters(shown.begin, before + length + CONTEXT);
  bool goes_on = *shown.end && *shown.end != '\n';
  *excerpt = (ErrorExcerpt){arena_printf(arena, "%s%s%s", skipped ? "…" : "",
                                         printable(arena, shown), goes_on ? "…" : ""),
                            before + (skipped > 0), length};
  return true;
}

Span span_trimmed(Span span) {
  while (span.begin < span.end && is_blank(*span.begin)) span.begin++;
  while (span.begin < span.end && is_blank(span.end[-1])) span.end--;
  return span;
}

bool span_has(Span span, char character) {
  return span.begin < span.end && memchr(span.begin, character, span_length(span));
}

bool span_has_any(Span span, bool (*test)(char)) {
  for (const char *at = span.begin; at < span.end; at++)
    if (test(*at)) return true;
  return false;
}

bool span_is(Span span, const char *word) {
  return span_length(span) == strlen(word) && strncasecmp(span.begin, word, strlen(word)) == 0;
}
