#include "cli/arguments.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "cli/programs.h"

FlagArray arguments_flags_of(Arena *arena, const Command *command) {
  FlagArray flags = {0};
  for (const OptionInfo *flag = command->flags; flag && flag->name; flag++)
    ARRAY_PUSH(arena, flags, *flag);
  for (int i = 0; i < COMMAND_MOST_GROUPS && command->groups[i]; i++)
    for (int j = 0; j < command->groups[i]->count(); j++)
      ARRAY_PUSH(arena, flags, *command->groups[i]->at(j));
  return flags;
}

static const OptionInfo *find_flag(FlagArray flags, const char *name) {
  for (int i = 0; i < flags.count; i++)
    if (text_equal(flags.items[i].name, name)) return &flags.items[i];
  return NULL;
}

static const char *hint_for_unknown(const Invocation *invocation, FlagArray flags,
                                    const char *name) {
  Arena *arena = invocation->arena;
  for (int i = 0; i < command_count(); i++)
    if (find_flag(arguments_flags_of(arena, command_at(i)), name))
      return arena_printf(arena, "it belongs to \"%s\"", command_words(arena, command_at(i)));

  const char **names = ARENA_ARRAY(arena, const char *, flags.count);
  for (int i = 0; i < flags.count; i++) names[i] = flags.items[i].name;
  const char *meant = strlen(name) > 1 ? text_suggest(name, names, flags.count) : NULL;
  if (meant) return arena_printf(arena, "did you mean %s%s?", option_dashes(meant), meant);
  return arena_printf(arena, "see \"%s --help\"", command_words(arena, invocation->command));
}

// A negative number is not a flag, and neither is "-".
static bool looks_like_flag(const char *word) {
  return word[0] == '-' && (word[1] == '-' || isalpha((unsigned char)word[1]));
}

// Takes "--name", "--name=value", "-n", "-n16" and, as a compiler does, "-DN=8". The value is NULL
// unless it is attached.
static GivenFlag split_flag(Arena *arena, FlagArray flags, const char *word) {
  const char *name = word + (word[1] == '-' ? 2 : 1), *equals = strchr(name, '=');
  if ((word[1] == 'I' || word[1] == 'D') && word[2])
    return (GivenFlag){arena_strndup(arena, name, 1), name + 1};
  if (equals) return (GivenFlag){arena_strndup(arena, name, (size_t)(equals - name)), equals + 1};
  const char *letter = arena_strndup(arena, name, 1);
  if (word[1] != '-' && isdigit((unsigned char)name[1]) && find_flag(flags, letter))
    return (GivenFlag){letter, name + 1};
  return (GivenFlag){name, NULL};
}

// Advances `*words` past the flag's value if that is a word of its own.
static bool parse_flag(Invocation *invocation, FlagArray flags, char *const **words, Error *error) {
  Arena *arena = invocation->arena;
  GivenFlag given = split_flag(arena, flags, **words);
  const char *shown = arena_printf(arena, "%s%s", option_dashes(given.name), given.name);
  const OptionInfo *flag = find_flag(flags, given.name);
  if (!flag)
    return error_set(error, ERROR_INPUT, "\"%s\" has no option %s; %s",
                     command_words(arena, invocation->command), shown,
                     hint_for_unknown(invocation, flags, given.name));
  if (!flag->value && given.value) return error_set(error, ERROR_INPUT, "%s takes no value", shown);
  if (!flag->value) given.value = "";
  if (!given.value) {
    const char *next = (*words)[1];
    if (!next || text_starts_with(next, "--"))
      return error_set(error, ERROR_INPUT, "%s needs a value: %s %s", shown, shown, flag->value);
    given.value = next;
    ++*words;
  }

  bool adds_to_list = text_is_among(given.name, "I D link argument");
  const char *earlier = adds_to_list ? NULL : arguments_flag(invocation, given.name);
  if (earlier && !text_equal(earlier, given.value))
    return error_set(error, ERROR_INPUT, "%s is given twice, as \"%s\" and as \"%s\"", shown,
                     earlier, given.value);
  if (!earlier) ARRAY_PUSH(arena, invocation->flags, given);
  return true;
}

static bool check_operands(const Invocation *invocation, Error *error) {
  const Command *command = invocation->command;
  const char *words = command_words(invocation->arena, command);
  if (invocation->operands.count < command->least_operands)
    return error_set(error, ERROR_INPUT, "\"%s\" needs %s, as in: %s %s", words, command->operands,
                     words, command->example ? command->example : command->operands);
  if (invocation->operands.count <= command->most_operands ||
      (command->joins_sources && program_is_source(invocation->operands.items[0])))
    return true;

  const char *extra = invocation->operands.items[command->most_operands];
  bool is_number = isdigit((unsigned char)extra[*extra == '-']);
  return error_set(error, ERROR_INPUT, "\"%s\" did not expect \"%s\"%s", words, extra,
                   is_number ? "; a list of numbers goes in quotes: --input \"3 1 7 0\"" : "");
}

static bool asks_for_help(char *const *words) {
  for (; *words && !text_equal(*words, "--"); words++)
    if (text_equal(*words, "--help") || text_equal(*words, "-h")) return true;
  return false;
}

bool arguments_parse(Invocation *invocation, char *const *words, Error *error) {
  invocation->wants_help = asks_for_help(words);
  if (invocation->wants_help) return true;

  FlagArray flags = arguments_flags_of(invocation->arena, invocation->command);
  bool runs_programs = find_flag(flags, "argument");
  for (bool flags_ended = false; *words; words++) {
    if (flags_ended && runs_programs && programs_named(invocation))
      ARRAY_PUSH(invocation->arena, invocation->program_arguments, *words);
    else if (flags_ended || !looks_like_flag(*words))
      ARRAY_PUSH(invocation->arena, invocation->operands, *words);
    else if (text_equal(*words, "--"))
      flags_ended = true;
    else if (!parse_flag(invocation, flags, &words, error))
      return false;
  }
  return check_operands(invocation, error) &&
         (!runs_programs || programs_refuse_strays(invocation, error));
}

const char *arguments_flag(const Invocation *invocation, const char *name) {
  for (int i = 0; i < invocation->flags.count; i++)
    if (text_equal(invocation->flags.items[i].name, name)) return invocation->flags.items[i].value;
  return NULL;
}

bool arguments_integer(const Invocation *invocation, const char *name, int low, int high,
                       int *number, Error *error) {
  const char *value = arguments_flag(invocation, name);
  return !value || option_read_integer(name, value, low, high, number, error);
}

bool arguments_exclude(const Invocation *invocation, const char *first, const char *second,
                       Error *error) {
  if (!arguments_flag(invocation, first) || !arguments_flag(invocation, second)) return true;
  return error_set(error, ERROR_INPUT, "%s%s and %s%s contradict each other; give one of them",
                   option_dashes(first), first, option_dashes(second), second);
}
