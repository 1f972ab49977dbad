// What went wrong, for a person to read: the cause and the place.
#pragma once

#include <stdbool.h>

// The first two are the exit statuses that they lead to.
typedef enum {
  ERROR_NONE = 0,
  ERROR_INPUT = 2,    // Bad usage or input.
  ERROR_MACHINE = 3,  // The machine could not do it.
  ERROR_CANCELLED = 4,
} ErrorKind;

typedef struct {
  ErrorKind kind;
  char message[768];  // Complete, with the place in words and no full stop.
  int line, column;   // The place in the text that was read, from 1; 0 when there is none.
  int length;         // Characters at fault there, for an underline.
} Error;

// All return false, so that a failing function can end with `return error_set(...)`.
bool error_set(Error *error, ErrorKind kind, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
// Puts "<prefix>: " before the message.
bool error_prefix(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool error_cancelled(Error *error);
