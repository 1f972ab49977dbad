// Reads the words and signs of an exercise's launch, cases and limits, a line at a time.
#pragma once

#include "base/error.h"
#include "base/platform/filesystem.h"

enum { NAME_ROOM = 64 };  // With the zero byte.

typedef struct {
  Arena *arena;
  Error *error;
  const char *rest;     // The lines to come.
  const char *at;       // In this line, past any blanks. It ends before a comment.
  const char *comment;  // What follows this line's "//", or "".
  int line;
  NameArray used;  // Every name that a formula has read.
} Scanner;

// `line` is that of the text's first line. Call scanner_next_line before anything else.
Scanner scanner_new(Arena *arena, const char *text, int line, Error *error);
// Goes to the next line that has more than a comment. False at the end.
bool scanner_next_line(Scanner *scanner);
void scanner_advance(Scanner *scanner, size_t count);
// Passes a sign or whole words, if they come next.
bool scanner_take(Scanner *scanner, const char *text);
const char *scanner_take_name(Scanner *scanner);  // NULL if none comes next.
// These return false with an error at the line.
bool scanner_expect(Scanner *scanner, const char *text);
bool scanner_expect_end(Scanner *scanner);
bool scanner_refuse(const Scanner *scanner, const char *wanted);

// An input error at a line of the exercise. Returns false.
bool refuse_line(Error *error, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
