// Bytes as people have them, turned into plain UTF-8. Each character stays one character, so a
// line and column in the result are those of the original.
#pragma once

#include "base/arena.h"
#include "base/error.h"

// Stands for every no-break space: a blank, but one that may be grouping digits.
#define NO_BREAK_SPACE '\v'

typedef struct {
  const char *begin, *end;
} Span;

// Decodes UTF-16, drops a byte-order mark, ends every line with "\n", and replaces typographic
// and full-width characters by plain ones. A zero byte follows the result.
bool document_decode(Arena *arena, const char *bytes, size_t size, Span *text, Error *error);
// Sets an input error at `place` in `text`, with its line and column before `message`.
bool document_fail(Span text, Span place, const char *message, Error *error);
int document_line_of(Span text, const char *place);
int document_characters(const char *begin, const char *end);
// In quotes, cut short if it is long, and safe to print.
const char *document_quote(Arena *arena, Span span);

// Part of a line, for drawing carets under it.
typedef struct {
  const char *text;
  int before, length;  // In characters: those before the fault, and those of it.
} ErrorExcerpt;

// Around the place of an error that reading `bytes` gave. False if it has none.
bool document_excerpt(Arena *arena, const char *bytes, size_t size, const Error *error,
                      ErrorExcerpt *excerpt);

static inline bool is_blank(char character) {
  return character == ' ' || character == '\t' || character == NO_BREAK_SPACE;
}

static inline bool is_digit(char character) {
  return character >= '0' && character <= '9';
}

static inline bool is_letter(char character) {
  return (character | ' ') >= 'a' && (character | ' ') <= 'z';
}

static inline size_t span_length(Span span) {
  return (size_t)(span.end - span.begin);
}

Span span_trimmed(Span span);
bool span_has(Span span, char character);
bool span_has_any(Span span, bool (*test)(char));
bool span_is(Span span, const char *word);  // Ignoring case.
