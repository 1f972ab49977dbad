// What a lesson's figure and question blocks hold: words and then flags, as on a command line.
#pragma once

#include "base/array.h"
#include "base/error.h"

typedef struct {
  const char *name;   // Without dashes.
  const char *value;  // NULL when none followed.
  int line;
} Setting;

typedef struct {
  ARRAY(const char *) operands;
  ARRAY(Setting) settings;
  int line;  // Of the first word.
} Words;

// `text` starts on `line` of its file. Quotes group words, and line ends are spaces.
bool words_read(Arena *arena, const char *text, int line, Words *words, Error *error);
// Drops the first operand if it is this one, and returns whether it was.
bool words_skip(Words *words, const char *operand);
// The value of the last setting of that name, or NULL.
const char *words_value(const Words *words, const char *name);
// A deep copy in which `name` has `value`.
Words words_with(Arena *arena, const Words *words, const char *name, const char *value);
// Refuses a switch that has a value, and any other flag that has none.
bool words_check_value(const Setting *setting, bool takes_value, Error *error);
// A number of one to nine digits, or -1.
int words_count(const char *text);

// Gives an error its line, and returns false.
static inline bool words_blame(Error *error, int line) {
  error->line = line;
  error->column = error->length = 0;
  return false;
}
