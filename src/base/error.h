// What went wrong: a code and the option or place at fault, for the program to act on, and a
// message for a person. Nothing reads the message to learn the rest.
#pragma once

#include <stdbool.h>

// The first two are the exit statuses that they lead to.
typedef enum {
  ERROR_NONE = 0,
  ERROR_INPUT = 2,    // Bad usage or input.
  ERROR_MACHINE = 3,  // The machine could not do it.
  ERROR_CANCELLED = 4,
} ErrorKind;

// It holds no pointers, so it can be copied, and sent from a child process.
typedef struct {
  ErrorKind kind;
  char message[768];  // Complete, with the place in words and no full stop.
  int cause;          // Where the words for the place end in `message`.
  char option[24];    // The one whose value is at fault, without dashes; "" for none.
  char file[512];     // The one that was being read; "" for none.
  int line, column;   // The place in the text that was read, from 1; 0 when there is none.
  int length;         // Characters at fault there, for an underline.
} Error;

// All return false, so that a failing function can end with `return error_set(...)`.
bool error_set(Error *error, ErrorKind kind, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
// An input error in an option's value.
bool error_of_option(Error *error, const char *option, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
bool error_cancelled(Error *error);

// Puts "<prefix>: " before the message, as a part of its cause.
bool error_prefix(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));
// These note a place, from the narrowest to the widest, and put it before the message. A `line` or
// `column` of 0 is left out. An option that is already at fault stays so.
bool error_at_line(Error *error, int line, int column);
bool error_in_file(Error *error, const char *path);
bool error_in_option(Error *error, const char *option, const char *words);

// The message without its place, for where that is plain to see.
const char *error_cause(const Error *error);
// Makes one that another process wrote safe to read.
Error error_received(const Error *error);
