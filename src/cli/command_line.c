#include "cli/command_line.h"

#include <ctype.h>

#include "base/file.h"
#include "base/integers.h"
#include "program/program.h"

static bool refuse_strays(const Invocation *invocation, Error *error) {
  Arena *arena = invocation->arena;
  const Command *command = invocation->command;
  const char *words = command_words(arena, command),
             *subject = arena_printf(arena, "\"%s\"", words);
  if (words_refuse_strays(arena, &invocation->words, command->places, subject, error)) return true;

  const char *name = error->option, *flag = option_flag(arena, name);
  if (command == &COMMAND_LESSON && option_find(IN_OPEN, name))
    return error_of_option(error, name, "%s does not apply to a lesson: each page sets its own",
                           flag);
  if (text_equal(name, "counts-only") && command->places & (IN_SHOW | IN_EXPORT))
    return error_of_option(error, name, "%s leaves no steps to draw; use it with \"upsweep run\"",
                           flag);
  for (int i = 0; i < command_count(); i++)
    if (option_find(command_at(i)->places, name))
      return error_of_option(error, name, "%s has no option %s; it belongs to \"%s\"", subject,
                             flag, command_words(arena, command_at(i)));
  return !option_suggest(command->places, name) &&
         error_of_option(error, name, "%s; see \"%s --help\"", error->message, words);
}

static bool drop_repeats(Invocation *invocation, Error *error) {
  Words *words = &invocation->words;
  int count = words->settings.count;
  words->settings.count = 0;
  for (int i = 0; i < count; i++) {
    Setting given = words->settings.items[i];
    bool repeats = option_repeats(option_find(words->places, given.name));
    const char *earlier = repeats ? NULL : words_value(words, given.name);
    if (earlier && !text_equal(earlier, given.value))
      return error_of_option(error, given.name, "%s is given twice, as \"%s\" and as \"%s\"",
                             option_flag(invocation->arena, given.name), earlier, given.value);
    if (!earlier) words->settings.items[words->settings.count++] = given;
  }
  return true;
}

// What follows both a "--" and a program's name is for its main().
static bool settle_program(Invocation *invocation, Error *error) {
  Words *words = &invocation->words;
  if (!option_find(words->places, "argument")) return true;
  for (int i = 0; i < words->operands.count; i++) {
    if (!program_is_source(words->operands.items[i])) continue;
    int kept = int_max(i + 1, words->before_dashes);
    for (int j = kept; j < words->operands.count; j++)
      ARRAY_PUSH(invocation->arena, words->settings,
                 (Setting){"argument", words->operands.items[j], 0});
    words->operands.count = kept;
    return true;
  }
  for (int i = 0; i < words->settings.count; i++) {
    const char *name = words->settings.items[i].name;
    if (option_of(OF_PROGRAM, name))
      return error_of_option(error, name, "%s is for a program: give a .cu file",
                             option_flag(invocation->arena, name));
  }
  return true;
}

static bool check_operands(const Invocation *invocation, Error *error) {
  const Command *command = invocation->command;
  const char *words = command_words(invocation->arena, command);
  if (invocation->words.operands.count < command->least_operands)
    return error_set(error, ERROR_INPUT, "\"%s\" needs %s, as in: %s %s", words, command->operands,
                     words, command->example ? command->example : command->operands);
  if (invocation->words.operands.count <= command->most_operands ||
      (command->joins_sources && program_is_source(invocation->words.operands.items[0])))
    return true;

  const char *extra = invocation->words.operands.items[command->most_operands];
  bool is_number = isdigit((unsigned char)extra[*extra == '-']);
  return error_set(error, ERROR_INPUT, "\"%s\" did not expect \"%s\"%s", words, extra,
                   is_number ? "; a list of numbers goes in quotes: --input \"3 1 7 0\"" : "");
}

static bool asks_for_help(char *const *words) {
  for (; *words && !text_equal(*words, "--"); words++)
    if (text_equal(*words, "--help") || text_equal(*words, "-h")) return true;
  return false;
}

bool command_line_read(Invocation *invocation, char *const *words, Error *error) {
  file_guard_inputs(true);
  invocation->wants_help = asks_for_help(words);
  if (invocation->wants_help) return true;

  WordArray list = {0};
  for (; *words; words++) ARRAY_PUSH(invocation->arena, list, (Word){*words, 0});
  return words_parse(invocation->arena, list, invocation->command->places, &invocation->words,
                     error) &&
         refuse_strays(invocation, error) && drop_repeats(invocation, error) &&
         settle_program(invocation, error) && check_operands(invocation, error);
}
