#include "base/shell.h"
#include "base/text.h"
#include "program/program.h"

enum { INCLUDE, DEFINE, COMPILER, REFERENCE, CHECK_ALL, TIME_LIMIT, MEMORY_LIMIT, OPTION_COUNT };
enum { MOST_SECONDS = 7 * 24 * 3600, MOST_MEBIBYTES = 256 << 10 };

static const OptionInfo OPTIONS[OPTION_COUNT] = {
    [INCLUDE] = {"I", "FOLDER", "Look for headers there too"},
    [DEFINE] = {"D", "NAME[=VALUE]", "Define a macro"},
    [COMPILER] = {"compiler", "nvcc|clang",
                  "Which compiler to use (default nvcc, if there is one)"},
    [REFERENCE] = {"reference", "GOOD.cu", "Also run a program that should print the same"},
    [CHECK_ALL] = {"check-all", NULL, "Check every block for races, however long that takes"},
    [TIME_LIMIT] = {"time-limit", "SECONDS", "Stop the program after this long (default 300)"},
    [MEMORY_LIMIT] = {"memory-limit", "MIB", "The emulated device's memory (default 4096)"},
};

bool program_is_source(const char *name) {
  return text_ends_with(name, ".cu") || text_ends_with(name, ".CU");
}

int program_option_count(void) {
  return OPTION_COUNT;
}

const OptionInfo *program_option_at(int index) {
  return &OPTIONS[index];
}

const OptionInfo *program_option_find(const char *name) {
  for (int i = 0; i < OPTION_COUNT; i++)
    if (text_equal(OPTIONS[i].name, name)) return &OPTIONS[i];
  return NULL;
}

bool program_options_set(Arena *arena, ProgramOptions *options, const char *name, const char *value,
                         Error *error) {
  const OptionInfo *option = program_option_find(name);
  if (!option)
    return error_set(error, ERROR_INPUT, "a program has no option %s%s", option_dashes(name), name);
  if (option->value && (!value || !*value)) return option_refuse(name, "", option->value, error);
  switch (option - OPTIONS) {
    case INCLUDE:
      ARRAY_PUSH(arena, options->include_folders, arena_strdup(arena, value));
      return true;
    case DEFINE: ARRAY_PUSH(arena, options->definitions, arena_strdup(arena, value)); return true;
    case COMPILER:
      return option_read_choice(name, value, COMPILER_NAMES, COMPILER_COUNT, &options->compiler,
                                error);
    case REFERENCE: options->reference = arena_strdup(arena, value); return true;
    case CHECK_ALL: options->checks_all = true; return true;
    case TIME_LIMIT:
      return option_read_integer(name, value, 1, MOST_SECONDS, &options->time_limit, error);
    default:
      return option_read_integer(name, value, 1, MOST_MEBIBYTES, &options->memory_limit, error);
  }
}

static NameArray copy_names(Arena *arena, NameArray names) {
  NameArray copy = {0};
  for (int i = 0; i < names.count; i++)
    ARRAY_PUSH(arena, copy, arena_strdup(arena, names.items[i]));
  return copy;
}

ProgramOptions program_options_copy(Arena *arena, const ProgramOptions *options) {
  ProgramOptions copy = *options;
  copy.paths = copy_names(arena, options->paths);
  copy.include_folders = copy_names(arena, options->include_folders);
  copy.definitions = copy_names(arena, options->definitions);
  copy.arguments = copy_names(arena, options->arguments);
  copy.text = arena_strdup(arena, options->text);
  copy.reference = arena_strdup(arena, options->reference);
  copy.upsweep = arena_strdup(arena, options->upsweep);
  return copy;
}

static void add_flag(Text *flags, const char *name, const char *value) {
  text_printf(flags, "%s%s%s", flags->length ? " " : "", option_dashes(name), name);
  if (value) text_printf(flags, " %s", shell_quote(flags->arena, value));
}

static void add_number(Text *flags, const char *name, int number) {
  if (number) add_flag(flags, name, arena_printf(flags->arena, "%d", number));
}

const char *program_options_flags(Arena *arena, const ProgramOptions *options) {
  Text flags = {.arena = arena};
  for (int i = 0; i < options->include_folders.count; i++)
    add_flag(&flags, "I", options->include_folders.items[i]);
  for (int i = 0; i < options->definitions.count; i++)
    add_flag(&flags, "D", options->definitions.items[i]);
  if (options->compiler) add_flag(&flags, "compiler", COMPILER_NAMES[options->compiler]);
  if (options->reference) add_flag(&flags, "reference", options->reference);
  if (options->checks_all) add_flag(&flags, "check-all", NULL);
  add_number(&flags, "time-limit", options->time_limit);
  add_number(&flags, "memory-limit", options->memory_limit);
  return text_string(&flags);
}
