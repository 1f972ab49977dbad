#include "cli/help.h"

#include <stdio.h>

#include "base/text.h"
#include "cli/arguments.h"
#include "cli/terminal.h"

const char HELP_EXIT_STATUSES[] =
    "0 done; 1 a kernel or program has a fault; 2 bad usage or input, or a file that does not "
    "compile; 3 the machine could not do it. A program with no fault gives its own.";

static void print_entry(const char *term, const char *meaning) {
  enum { INDENT = 28 };
  int used = printf("  %s", term);
  if (used + 2 > INDENT) used = printf("\n") - 1;
  printf("%*s", INDENT - used, "");
  terminal_print_wrapped(meaning, INDENT);
}

static void print_flag(Arena *arena, OptionInfo flag) {
  print_entry(arena_printf(arena, "%s%s %s", option_dashes(flag.name), flag.name,
                           flag.value ? flag.value : ""),
              text_capitalized(arena, flag.help));
}

static const char *synopsis(Arena *arena, const Command *command) {
  if (!command->operands) return command->name;
  return arena_printf(arena, "%s %s", command->name, command->operands);
}

static bool has_own_flag(const Command *command, const char *name) {
  for (const OptionInfo *flag = command->flags; flag && flag->name; flag++)
    if (text_equal(flag->name, name)) return true;
  return false;
}

static void print_flags(Arena *arena, const Command *command) {
  if (command->flags) printf("\nOptions:\n");
  for (const OptionInfo *flag = command->flags; flag && flag->name; flag++)
    print_flag(arena, *flag);
  for (int i = 0; i < COMMAND_MOST_GROUPS && command->groups[i]; i++) {
    const FlagGroup *group = command->groups[i];
    printf("\n%s:\n", group->heading);
    for (int j = 0; j < group->count(); j++)
      if (!has_own_flag(command, group->at(j)->name)) print_flag(arena, *group->at(j));
  }
}

static void print_example(const Command *command) {
  if (command->example) printf("  upsweep %s %s\n", command->name, command->example);
}

static void print_overview(Arena *arena) {
  printf("Usage: upsweep [COMMAND] [OPTIONS]\n\n");
  terminal_print_wrapped(COMMAND_HOME.summary, 0);
  printf("\nCommands:\n");
  for (int i = 0; i < command_count(); i++)
    print_entry(synopsis(arena, command_at(i)), command_at(i)->summary);
  print_entry("COMMAND --help", "The options of one command");
  print_entry("--version", "The version of upsweep");
  print_flags(arena, &COMMAND_HOME);
  printf("\nExamples:\n");
  for (int i = 0; i < command_count(); i++) print_example(command_at(i));
  printf("\n");
  terminal_print_wrapped(arena_printf(arena, "Exit status: %s", HELP_EXIT_STATUSES), 0);
}

void help_print(Arena *arena, const Command *command) {
  if (command == &COMMAND_HOME) {
    print_overview(arena);
    return;
  }
  bool has_flags = command->flags || command->groups[0];
  printf("Usage: upsweep %s%s\n\n", synopsis(arena, command), has_flags ? " [OPTIONS]" : "");
  terminal_print_wrapped(arena_printf(arena, "%s.", command->summary), 0);
  print_flags(arena, command);
  if (command->example) printf("\nExample:\n");
  print_example(command);
}
