#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool error_set(Error *error, ErrorKind kind, const char *format, ...) {
  Error fresh = {.kind = kind};
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
  va_end(arguments);
  *error = fresh;
  return false;
}

bool error_prefix(Error *error, const char *format, ...) {
  char prefix[sizeof error->message], cause[sizeof error->message];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(prefix, sizeof prefix, format, arguments);
  va_end(arguments);
  memcpy(cause, error->message, sizeof cause);
  snprintf(error->message, sizeof error->message, "%s: %s", prefix, cause);
  return false;
}

bool error_cancelled(Error *error) {
  return error_set(error, ERROR_CANCELLED, "cancelled");
}
