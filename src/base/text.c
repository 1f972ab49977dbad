#include "base/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/array.h"
#include "base/integers.h"

// Returns where `length` more bytes go.
static char *extend(Text *text, size_t length) {
  int wanted = text->length + (int)length + 1;
  text->bytes = array_reserve(text->arena, text->bytes, &text->capacity, wanted, 1);
  char *end = text->bytes + text->length;
  text->length += (int)length;
  end[length] = '\0';
  return end;
}

void text_append_bytes(Text *text, const char *bytes, size_t length) {
  if (length) memcpy(extend(text, length), bytes, length);
}

void text_append(Text *text, const char *string) {
  text_append_bytes(text, string, strlen(string));
}

void text_printf(Text *text, const char *format, ...) {
  va_list arguments, again;
  va_start(arguments, format);
  va_copy(again, arguments);
  size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
  vsnprintf(extend(text, length), length + 1, format, again);
  va_end(again);
  va_end(arguments);
}

const char *text_string(const Text *text) {
  return text->bytes ? text->bytes : "";
}

bool text_equal(const char *a, const char *b) {
  return strcmp(a, b) == 0;
}

bool text_starts_with(const char *string, const char *prefix) {
  return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool text_ends_with(const char *string, const char *suffix) {
  size_t length = strlen(string), suffix_length = strlen(suffix);
  return length >= suffix_length && text_equal(string + length - suffix_length, suffix);
}

const char *text_search(const char *string, const char *part) {
  for (size_t length = strlen(part); strncasecmp(string, part, length) != 0; string++)
    if (!*string) return NULL;
  return string;
}

bool text_is_among(const char *word, const char *words) {
  size_t length = strlen(word);
  for (const char *at = words; length && (at = strstr(at, word)); at++)
    if ((at == words || at[-1] == ' ') && (at[length] == ' ' || !at[length])) return true;
  return false;
}

int text_find_name(const char *name, const char *const *names, int count) {
  for (int i = 0; i < count; i++)
    if (names[i] && strcasecmp(name, names[i]) == 0) return i;
  return -1;
}

static const char *join(Arena *arena, const char *const *names, int count, const char *last_joint) {
  Text text = {.arena = arena};
  for (int i = 0; i < count; i++) {
    if (!names[i]) continue;
    if (text.length) text_append(&text, i == count - 1 ? last_joint : ", ");
    text_append(&text, names[i]);
  }
  return text_string(&text);
}

const char *text_alternatives(Arena *arena, const char *const *names, int count) {
  return join(arena, names, count, " or ");
}

const char *text_series(Arena *arena, const char *const *names, int count) {
  return join(arena, names, count, " and ");
}

enum { LONGEST_NAME = 63 };

static int edit_distance(const char *a, const char *b) {
  int row[LONGEST_NAME + 1], length = (int)strnlen(b, LONGEST_NAME);
  for (int j = 0; j <= LONGEST_NAME; j++) row[j] = j;
  for (int i = 0; a[i] && i < LONGEST_NAME; i++) {
    int diagonal = row[0]++;
    for (int j = 0; j < length; j++) {
      int replaced = diagonal + (tolower((unsigned char)a[i]) != tolower((unsigned char)b[j]));
      diagonal = row[j + 1];
      row[j + 1] = int_min(replaced, int_min(row[j], row[j + 1]) + 1);
    }
  }
  return row[length];
}

const char *text_suggest(const char *name, const char *const *names, int count) {
  const char *closest = NULL;
  size_t length = strnlen(name, LONGEST_NAME);
  int best = (int)length / 3 + 2;
  for (int i = 0; i < count; i++) {
    if (!names[i]) continue;
    bool begins_it = length >= 4 && strncasecmp(name, names[i], length) == 0;
    int distance = begins_it ? 1 : edit_distance(name, names[i]);
    if (distance < best) {
      best = distance;
      closest = names[i];
    }
  }
  return closest;
}

const char *text_grouped(Arena *arena, int64_t number) {
  if (number > -1000 && number < 1000) return arena_printf(arena, "%" PRId64, number);
  return arena_printf(arena, "%s,%03d", text_grouped(arena, number / 1000),
                      (int)imaxabs(number % 1000));
}

const char *text_plural(int64_t count) {
  return count == 1 ? "" : "s";
}

const char *text_capitalized(Arena *arena, const char *text) {
  char *copy = arena_strdup(arena, text);
  copy[0] = (char)toupper((unsigned char)copy[0]);
  return copy;
}

const char *text_count(Arena *arena, int64_t count, const char *noun) {
  static const char *const words[] = {"no",   "one", "two",   "three", "four",
                                      "five", "six", "seven", "eight", "nine"};
  const char *number = count < COUNT_OF(words) ? words[count] : text_grouped(arena, count);
  return arena_printf(arena, "%s %s%s", number, noun, text_plural(count));
}

int text_compare_numbered(const char *a, const char *b) {
  static const char DIGITS[] = "0123456789";
  for (; *a && *a == *b && !strchr(DIGITS, *a); a++) b++;
  size_t a_digits = strspn(a, DIGITS), b_digits = strspn(b, DIGITS);
  if (!a_digits || !b_digits) return (unsigned char)*a - (unsigned char)*b;
  int order = a_digits == b_digits ? strncmp(a, b, a_digits) : a_digits > b_digits ? 1 : -1;
  return order ? order : text_compare_numbered(a + a_digits, b + b_digits);
}
