#include "lesson/words.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/option.h"
#include "base/text.h"
#include "base/utf8.h"

static bool is_flag(const char *word) {
  return word[0] == '-' && isalpha((unsigned char)word[word[1] == '-' ? 2 : 1]);
}

// A backslash before a line's end, as pasted from a script, is a space too.
static const char *skip_spaces(const char *at, int *line) {
  for (; isspace((unsigned char)*at) || (at[0] == '\\' && at[1] == '\n'); at++)
    *line += *at == '\n';
  return at;
}

static char *read_word(Arena *arena, const char **at, int *line) {
  Text word = {.arena = arena};
  char quote = 0;
  for (; **at && (quote || !isspace((unsigned char)**at)); ++*at) {
    *line += **at == '\n';
    if (quote ? **at == quote : **at == '"' || **at == '\'')
      quote = quote ? '\0' : **at;
    else
      text_append_bytes(&word, *at, 1);
  }
  return quote ? NULL : arena_strdup(arena, text_string(&word));
}

static void add_flag(Arena *arena, Words *words, char *word, int line) {
  char *equals = strchr(word, '=');
  if (equals) *equals = '\0';
  ARRAY_PUSH(arena, words->settings,
             (Setting){word + strspn(word, "-"), equals ? equals + 1 : NULL, line});
}

// Word processors curl them.
static const char *with_straight_quotes(Arena *arena, const char *text) {
  Text straight = {.arena = arena};
  while (*text) {
    const char *start = text;
    uint32_t character = utf8_next(&text);
    if (character == U'“' || character == U'”' || character == U'‘' || character == U'’')
      text_append(&straight, "\"");
    else
      text_append_bytes(&straight, start, (size_t)(text - start));
  }
  return text_string(&straight);
}

bool words_read(Arena *arena, const char *text, int line, Words *words, Error *error) {
  const char *at = skip_spaces(with_straight_quotes(arena, text), &line);
  *words = (Words){.line = line};
  for (; *at; at = skip_spaces(at, &line)) {
    int first_line = line;
    char *word = read_word(arena, &at, &line);
    if (!word) {
      error_set(error, ERROR_INPUT, "a quote is opened here and never closed");
      return words_blame(error, first_line);
    }
    if (is_flag(word)) {
      add_flag(arena, words, word, first_line);
    } else if (words->settings.count == 0) {
      ARRAY_PUSH(arena, words->operands, word);
    } else if (!ARRAY_LAST(words->settings).value) {
      ARRAY_LAST(words->settings).value = word;
    } else {
      error_set(error, ERROR_INPUT,
                "\"%s\" follows the value of --%s; put a value with spaces in quotes", word,
                ARRAY_LAST(words->settings).name);
      return words_blame(error, first_line);
    }
  }
  return true;
}

bool words_skip(Words *words, const char *operand) {
  if (!words->operands.count || !text_equal(words->operands.items[0], operand)) return false;
  words->operands.items++;
  words->operands.capacity = --words->operands.count;
  return true;
}

const char *words_value(const Words *words, const char *name) {
  for (int i = words->settings.count - 1; i >= 0; i--)
    if (text_equal(words->settings.items[i].name, name)) return words->settings.items[i].value;
  return NULL;
}

Words words_with(Arena *arena, const Words *words, const char *name, const char *value) {
  Words copy = {.line = words->line};
  for (int i = 0; i < words->operands.count; i++)
    ARRAY_PUSH(arena, copy.operands, arena_strdup(arena, words->operands.items[i]));
  for (int i = 0; i < words->settings.count; i++) {
    Setting setting = words->settings.items[i];
    setting.name = arena_strdup(arena, setting.name);
    setting.value = arena_strdup(arena, setting.value);
    if (!text_equal(setting.name, name)) ARRAY_PUSH(arena, copy.settings, setting);
  }
  ARRAY_PUSH(arena, copy.settings, (Setting){name, arena_strdup(arena, value), words->line});
  return copy;
}

bool words_check_value(const Setting *setting, bool takes_value, Error *error) {
  if (takes_value && !setting->value)
    return error_set(error, ERROR_INPUT, "%s%s needs a value", option_dashes(setting->name),
                     setting->name);
  if (!takes_value && setting->value)
    return error_set(error, ERROR_INPUT, "--%s takes no value, but \"%s\" follows it",
                     setting->name, setting->value);
  return true;
}

int words_count(const char *text) {
  size_t digits = strspn(text, "0123456789");
  return digits >= 1 && digits <= 9 && !text[digits] ? (int)strtol(text, NULL, 10) : -1;
}
