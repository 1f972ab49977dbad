#include "exercise/scanner.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "base/utf8.h"

enum { QUOTED_CHARACTERS = 20 };

Scanner scanner_new(Arena *arena, const char *text, int line, Error *error) {
  return (Scanner){.arena = arena, .error = error, .rest = text, .at = "", .line = line - 1};
}

static const char *past_blanks(const char *at) {
  return at + strspn(at, " \t");
}

bool scanner_next_line(Scanner *scanner) {
  while (*scanner->rest) {
    size_t length = strcspn(scanner->rest, "\n");
    char *line = arena_strndup(scanner->arena, scanner->rest, length);
    char *slashes = strstr(line, "//");
    scanner->rest += length + (scanner->rest[length] == '\n');
    scanner->line++;
    scanner->comment = slashes ? past_blanks(slashes + 2) : "";
    if (slashes) *slashes = '\0';
    scanner->at = past_blanks(line);
    if (*scanner->at) return true;
  }
  return false;
}

void scanner_advance(Scanner *scanner, size_t count) {
  scanner->at = past_blanks(scanner->at + count);
}

static bool is_in_name(char character) {
  return isalnum((unsigned char)character) || character == '_';
}

bool scanner_take(Scanner *scanner, const char *text) {
  size_t length = strlen(text);
  if (!text_starts_with(scanner->at, text) ||
      (is_in_name(text[length - 1]) && is_in_name(scanner->at[length])))
    return false;
  scanner_advance(scanner, length);
  return true;
}

const char *scanner_take_name(Scanner *scanner) {
  size_t length = 0;
  while (is_in_name(scanner->at[length])) length++;
  if (!length || length >= NAME_ROOM || isdigit((unsigned char)*scanner->at)) return NULL;
  const char *name = arena_strndup(scanner->arena, scanner->at, length);
  scanner_advance(scanner, length);
  return name;
}

bool refuse_line(Error *error, int line, const char *format, ...) {
  char cause[sizeof error->message];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(cause, sizeof cause, format, arguments);
  va_end(arguments);
  error_set(error, ERROR_INPUT, "%s", cause);
  return error_at_line(error, line, 0);
}

bool scanner_refuse(const Scanner *scanner, const char *wanted) {
  if (!*scanner->at)
    return refuse_line(scanner->error, scanner->line, "expected %s at the end", wanted);
  return refuse_line(scanner->error, scanner->line, "expected %s before \"%.*s\"", wanted,
                     utf8_skip(scanner->at, QUOTED_CHARACTERS), scanner->at);
}

bool scanner_expect(Scanner *scanner, const char *text) {
  return scanner_take(scanner, text) ||
         scanner_refuse(scanner, arena_printf(scanner->arena, "\"%s\"", text));
}

bool scanner_expect_end(Scanner *scanner) {
  scanner_take(scanner, ";");
  return !*scanner->at || scanner_refuse(scanner, "the end of the line");
}
