// The one parser of operands and flags: for a command line, a lesson's block and a sample's header.
#pragma once

#include "options/option.h"

typedef struct {
  const char *text;
  int line;  // 0 on a command line.
} Word;

typedef ARRAY(Word) WordArray;

typedef struct {
  const char *name;   // Without dashes.
  const char *value;  // "" for a switch.
  int line;
} Setting;

typedef struct {
  OptionPlaces places;  // Where they were given.
  NameArray operands;
  int before_dashes;  // How many operands came before a "--".
  ARRAY(Setting) settings;
  int line;  // Of the first word.
} Words;

// Takes "--name value", "--name=value", "-n16" and, as a compiler does, "-DN=8". A flag that
// `places` do not have is kept, for the caller to refuse: see words_stray.
bool words_parse(Arena *arena, WordArray list, OptionPlaces places, Words *words, Error *error);
// The same for text that starts on `line` of its file. Quotes group words, and line ends are
// spaces.
bool words_read(Arena *arena, const char *text, int line, OptionPlaces places, Words *words,
                Error *error);

// The first setting that `places` do not have, or NULL.
const Setting *words_stray(const Words *words, OptionPlaces places);
// Fails at it with "<subject> has no option --x".
bool words_refuse_strays(Arena *arena, const Words *words, OptionPlaces places, const char *subject,
                         Error *error);
// Sets, in order, those of the settings that `options` hold.
bool words_apply(Arena *arena, const Words *words, Options options, Error *error);

// The last setting of that name, and its value; or NULL.
const Setting *words_find(const Words *words, const char *name);
const char *words_value(const Words *words, const char *name);
// Drops the first operand if it is this one, and returns whether it was.
bool words_skip(Words *words, const char *operand);
// A deep copy in which `name` has `value`, or is left out if that is NULL.
Words words_with(Arena *arena, const Words *words, const char *name, const char *value);
// A number of one to nine digits, or -1.
int words_count(const char *text);

// Gives an error its line, and returns false.
static inline bool words_blame(Error *error, int line) {
  error->line = line;
  error->column = error->length = 0;
  return false;
}
