#include "program/constants.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "program/outline.h"

enum { DEEPEST_BRACKETS = 8, LONGEST_CHOICE = 64, LARGEST_VALUE = INT32_MAX };

// Reads one line's words. Its functions give 0 for anything but a size.
typedef struct {
  const Outline *outline;
  int at, line;
} Reader;

static const char *next_word(const Reader *reader) {
  const OutlineWord *word = reader->outline->words.items + reader->at;
  return reader->at < reader->outline->words.count && word->line == reader->line ? word->text : "";
}

static bool takes(Reader *reader, const char *sign) {
  bool is_next = text_equal(next_word(reader), sign);
  reader->at += is_next;
  return is_next;
}

static int64_t as_size(int64_t value) {
  return value > 0 && value <= LARGEST_VALUE ? value : 0;
}

static int64_t read_shift(Reader *reader, int depth);

static int64_t read_factor(Reader *reader, int depth) {
  if (depth < DEEPEST_BRACKETS && takes(reader, "(")) {
    int64_t value = read_shift(reader, depth + 1);
    return takes(reader, ")") ? value : 0;
  }
  const char *word = next_word(reader);
  if (!isdigit((unsigned char)*word)) return 0;
  char *suffix;
  int64_t value = strtoll(word, &suffix, 0);
  reader->at++;
  return suffix[strspn(suffix, "uUlL")] ? 0 : as_size(value);
}

static int64_t read_product(Reader *reader, int depth) {
  int64_t value = read_factor(reader, depth);
  while (value && takes(reader, "*")) value = as_size(value * read_factor(reader, depth));
  return value;
}

static int64_t read_sum(Reader *reader, int depth) {
  int64_t value = read_product(reader, depth);
  for (int sign; value && (sign = takes(reader, "+") ? 1 : -takes(reader, "-"));) {
    int64_t term = read_product(reader, depth);
    value = term ? as_size(value + sign * term) : 0;
  }
  return value;
}

static int64_t read_shift(Reader *reader, int depth) {
  int64_t value = read_sum(reader, depth);
  if (!takes(reader, "<")) return value;
  int64_t places = takes(reader, "<") ? read_sum(reader, depth) : 0;
  return places && places < 32 ? as_size(value << places) : 0;
}

// In `n = argc > 1 ? atoi(argv[1]) : 1000`, the size is what follows the colon.
static void skip_to_default(Reader *reader) {
  bool is_choice = false;
  for (Reader ahead = *reader;
       ahead.at < reader->at + LONGEST_CHOICE && *next_word(&ahead) && !takes(&ahead, ";");
       ahead.at++) {
    is_choice |= text_equal(next_word(&ahead), "?");
    if (text_equal(next_word(&ahead), ",") && !is_choice) return;
    if (!is_choice || !takes(&ahead, ":")) continue;
    *reader = ahead;
    return;
  }
}

static bool is_device_code(const Outline *outline, int at) {
  for (int i = 0; i < outline->functions.count; i++) {
    const OutlineFunction *function = &outline->functions.items[i];
    if (function->is_device && at >= function->first && at <= function->last) return true;
  }
  return false;
}

ConstantArray constants_read(Arena *arena, const char *text) {
  Outline outline = outline_read(arena, text);
  const OutlineWord *words = outline.words.items;
  ConstantArray constants = {0};
  for (int at = 1; at < outline.words.count; at++) {
    if (!isalpha((unsigned char)*words[at].text) && *words[at].text != '_') continue;
    Reader reader = {&outline, at + 1, words[at].line};
    bool is_macro = words[at].in_directive && text_equal(words[at - 1].text, "define");
    if (!is_macro && (words[at].in_directive || !takes(&reader, "="))) continue;
    if (!is_macro) skip_to_default(&reader);
    int first = reader.at;
    int64_t value = read_shift(&reader, 0);
    const char *next = next_word(&reader);
    if (!value || (is_macro ? *next != '\0' : !*next || !strchr(";,}", *next)) ||
        (!is_macro && is_device_code(&outline, at)))
      continue;
    const OutlineWord *last = &words[reader.at - 1];
    ARRAY_PUSH(arena, constants,
               (Constant){words[at].text, value, words[first].offset,
                          last->offset + (int)strlen(last->text)});
    at = reader.at - 1;
  }
  return constants;
}

const char *constants_write(Arena *arena, const char *text, ConstantArray constants) {
  Text written = {.arena = arena};
  int done = 0;
  for (int i = 0; i < constants.count; i++) {
    const Constant *constant = &constants.items[i];
    text_printf(&written, "%.*s%lld", constant->start - done, text + done,
                (long long)constant->value);
    done = constant->end;
  }
  text_append(&written, text + done);
  return text_string(&written);
}

bool constants_have(ConstantArray constants, int64_t value) {
  for (int i = 0; i < constants.count; i++)
    if (constants.items[i].value == value) return true;
  return false;
}
