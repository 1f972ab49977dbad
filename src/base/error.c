#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// Into a copy first, since an argument may be the message that it replaces.
#define FORMAT_INTO(buffer, format)                       \
  va_list arguments;                                      \
  va_start(arguments, format);                            \
  vsnprintf((buffer), sizeof(buffer), format, arguments); \
  va_end(arguments)

bool error_set(Error *error, ErrorKind kind, const char *format, ...) {
  Error fresh = {.kind = kind};
  FORMAT_INTO(fresh.message, format);
  *error = fresh;
  return false;
}

bool error_of_option(Error *error, const char *option, const char *format, ...) {
  Error fresh = {.kind = ERROR_INPUT};
  FORMAT_INTO(fresh.message, format);
  snprintf(fresh.option, sizeof fresh.option, "%s", option);
  *error = fresh;
  return false;
}

bool error_cancelled(Error *error) {
  return error_set(error, ERROR_CANCELLED, "cancelled");
}

static bool add_place(Error *error, const char *words) {
  Error longer;
  error_set(&longer, error->kind, "%s: %s", words, error->message);
  memcpy(error->message, longer.message, sizeof error->message);
  error->cause += (int)strlen(words) + 2;
  return false;
}

bool error_prefix(Error *error, const char *format, ...) {
  char prefix[sizeof error->message];
  FORMAT_INTO(prefix, format);
  add_place(error, prefix);
  error->cause = 0;
  return false;
}

bool error_at_line(Error *error, int line, int column) {
  char words[48];
  snprintf(words, sizeof words, column ? "line %d, column %d" : "line %d", line, column);
  error->line = line;
  error->column = column;
  return line && add_place(error, words);
}

bool error_in_file(Error *error, const char *path) {
  snprintf(error->file, sizeof error->file, "%s", path);
  return add_place(error, path);
}

bool error_in_option(Error *error, const char *option, const char *words) {
  if (!*error->option) snprintf(error->option, sizeof error->option, "%s", option);
  return add_place(error, words);
}

const char *error_cause(const Error *error) {
  return error->message + ((size_t)error->cause < strlen(error->message) ? error->cause : 0);
}

Error error_received(const Error *error) {
  Error copy = *error;
  copy.message[sizeof copy.message - 1] = copy.option[sizeof copy.option - 1] = '\0';
  copy.file[sizeof copy.file - 1] = '\0';
  return copy;
}
