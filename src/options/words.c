#include "options/words.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"

// A negative number is not a flag, and neither is "-".
static bool is_flag(const char *word) {
  return word[0] == '-' && (word[1] == '-' || isalpha((unsigned char)word[1]));
}

// Its value is NULL unless that is attached.
static Setting split_flag(Arena *arena, OptionPlaces places, Word word) {
  const char *name = word.text + (word.text[1] == '-' ? 2 : 1), *equals = strchr(name, '=');
  const Option *letter =
      word.text[1] == '-' || !name[1] ? NULL : option_find(places, arena_strndup(arena, name, 1));
  if (letter && (option_repeats(letter) || isdigit((unsigned char)name[1])))
    return (Setting){letter->name, name + 1, word.line};
  if (!equals) return (Setting){name, NULL, word.line};
  return (Setting){arena_strndup(arena, name, (size_t)(equals - name)), equals + 1, word.line};
}

// Advances `*at` to the flag's value if that is a word of its own.
static bool parse_flag(Arena *arena, WordArray list, int *at, Words *words, Error *error) {
  Setting setting = split_flag(arena, words->places, list.items[*at]);
  const Option *option = option_find(words->places, setting.name);
  const char *flag = option_flag(arena, setting.name);
  const char *next = *at + 1 < list.count ? list.items[*at + 1].text : "--";
  if (option && !option->value && setting.value)
    return error_of_option(error, setting.name, "%s takes no value", flag);
  if (!setting.value && (option ? option->value && !text_starts_with(next, "--") : !is_flag(next)))
    setting.value = list.items[++*at].text;
  if (option && option->value && !setting.value)
    return error_of_option(error, setting.name, "%s needs a value: %s %s", flag, flag,
                           option->value);
  if (!setting.value) setting.value = "";
  ARRAY_PUSH(arena, words->settings, setting);
  return true;
}

static bool refuse_late_operand(const Words *words, const char *word, Error *error) {
  const char *name = ARRAY_LAST(words->settings).name;
  const Option *option = option_find(words->places, name);
  if (option && !option->value)
    return error_of_option(error, name, "--%s takes no value, but \"%s\" follows it", name, word);
  return error_of_option(error, name,
                         "\"%s\" follows the value of --%s; put a value with spaces in quotes",
                         word, name);
}

bool words_parse(Arena *arena, WordArray list, OptionPlaces places, Words *words, Error *error) {
  *words = (Words){.places = places, .line = list.count ? list.items[0].line : 0};
  bool flags_ended = false, is_page = places & IN_PAGES;
  for (int at = 0; at < list.count; at++) {
    Word word = list.items[at];
    if (!flags_ended && text_equal(word.text, "--")) {
      flags_ended = true;
    } else if (!flags_ended && is_flag(word.text)) {
      if (!parse_flag(arena, list, &at, words, error)) return words_blame(error, word.line);
    } else if (is_page && words->settings.count) {
      return refuse_late_operand(words, word.text, error) || words_blame(error, word.line);
    } else {
      ARRAY_PUSH(arena, words->operands, word.text);
      words->before_dashes += !flags_ended;
    }
  }
  return true;
}

// A backslash before a line's end, as pasted from a script, is a space too.
static const char *skip_spaces(const char *at, int *line) {
  for (; isspace((unsigned char)*at) || (at[0] == '\\' && at[1] == '\n'); at++)
    *line += *at == '\n';
  return at;
}

// NULL if a quote is left open. Word processors curl quotes.
static const char *read_word(Arena *arena, const char **at, int *line) {
  Text word = {.arena = arena};
  uint32_t quote = 0;
  while (**at && (quote || !isspace((unsigned char)**at))) {
    const char *start = *at;
    uint32_t character = utf8_next(at);
    if (character == U'“' || character == U'”' || character == U'‘' || character == U'’')
      character = '"';
    *line += character == '\n';
    if (quote ? character == quote : character == '"' || character == '\'')
      quote = quote ? 0 : character;
    else
      text_append_bytes(&word, start, (size_t)(*at - start));
  }
  return quote ? NULL : text_string(&word);
}

bool words_read(Arena *arena, const char *text, int line, OptionPlaces places, Words *words,
                Error *error) {
  WordArray list = {0};
  for (const char *at = text; *(at = skip_spaces(at, &line));) {
    Word word = {.line = line};
    word.text = read_word(arena, &at, &line);
    if (!word.text) {
      error_set(error, ERROR_INPUT, "a quote is opened here and never closed");
      return words_blame(error, word.line);
    }
    ARRAY_PUSH(arena, list, word);
  }
  if (!words_parse(arena, list, places, words, error)) return false;
  if (!list.count) words->line = line;
  return true;
}

const Setting *words_stray(const Words *words, OptionPlaces places) {
  for (int i = 0; i < words->settings.count; i++)
    if (!option_find(places, words->settings.items[i].name)) return &words->settings.items[i];
  return NULL;
}

bool words_refuse_strays(Arena *arena, const Words *words, OptionPlaces places, const char *subject,
                         Error *error) {
  const Setting *stray = words_stray(words, places);
  if (!stray) return true;
  // A cost plot's processors are its threads.
  const char *meant = text_equal(stray->name, "threads") && option_find(places, "processors")
                          ? "processors"
                          : option_suggest(places, stray->name);
  error_of_option(
      error, stray->name, "%s has no option %s%s", subject, option_flag(arena, stray->name),
      meant ? arena_printf(arena, "; did you mean %s?", option_flag(arena, meant)) : "");
  return words_blame(error, stray->line);
}

bool words_apply(Arena *arena, const Words *words, Options options, Error *error) {
  for (int i = 0; i < words->settings.count; i++) {
    const Setting *setting = &words->settings.items[i];
    const Option *option = option_of(options.record, setting->name);
    if (option && option->places & words->places &&
        !option_set(arena, options, option, setting->value, error))
      return words_blame(error, setting->line);
  }
  return true;
}

const Setting *words_find(const Words *words, const char *name) {
  for (int i = words->settings.count - 1; i >= 0; i--)
    if (text_equal(words->settings.items[i].name, name)) return &words->settings.items[i];
  return NULL;
}

const char *words_value(const Words *words, const char *name) {
  const Setting *setting = words_find(words, name);
  return setting ? setting->value : NULL;
}

bool words_skip(Words *words, const char *operand) {
  if (!words->operands.count || !text_equal(words->operands.items[0], operand)) return false;
  words->operands.items++;
  words->operands.capacity = --words->operands.count;
  return true;
}

Words words_with(Arena *arena, const Words *words, const char *name, const char *value) {
  Words copy = {.places = words->places, .line = words->line};
  for (int i = 0; i < words->operands.count; i++)
    ARRAY_PUSH(arena, copy.operands, arena_strdup(arena, words->operands.items[i]));
  for (int i = 0; i < words->settings.count; i++) {
    Setting setting = words->settings.items[i];
    setting.name = arena_strdup(arena, setting.name);
    setting.value = arena_strdup(arena, setting.value);
    if (!text_equal(setting.name, name)) ARRAY_PUSH(arena, copy.settings, setting);
  }
  if (value)
    ARRAY_PUSH(arena, copy.settings, (Setting){name, arena_strdup(arena, value), words->line});
  return copy;
}

int words_count(const char *text) {
  size_t digits = strspn(text, "0123456789");
  return digits >= 1 && digits <= 9 && !text[digits] ? (int)strtol(text, NULL, 10) : -1;
}
