#include "cli/help.h"

#include <stdio.h>

#include "base/text.h"
#include "cli/terminal.h"
#include "export/format.h"

const char HELP_EXIT_STATUSES[] =
    "0 done; 1 a kernel or program has a fault; 2 bad usage or input, or a file that does not "
    "compile; 3 the machine could not do it. A program with no fault gives its own.";

const char *const HELP_HEADINGS[OPTION_RECORD_COUNT] = {
    [OF_NOTHING] = "Options",         [OF_CHECK] = "What to check", [OF_EXPORT] = "What to write",
    [OF_COST] = "A plot of costs",    [OF_RUN] = "What to run",     [OF_PROGRAM] = "For a program",
    [OF_BENCH] = "A plot of timings", [OF_WINDOW] = "The window",   [OF_FIGURE] = "The figure"};

static void print_entry(const char *term, const char *meaning) {
  enum { INDENT = 28 };
  int used = printf("  %s", term);
  if (used + 2 > INDENT) used = printf("\n") - 1;
  printf("%*s", INDENT - used, "");
  terminal_print_wrapped(meaning, INDENT);
}

static const char *synopsis(Arena *arena, const Command *command) {
  if (!command->operands) return command->name;
  return arena_printf(arena, "%s %s", command->name, command->operands);
}

static void print_flags(Arena *arena, const Command *command) {
  for (OptionRecord record = 0; record < OPTION_RECORD_COUNT; record++)
    for (int i = 0, printed = 0; i < option_count(); i++) {
      const Option *option = option_at(i);
      if (option->record != record || !(option->places & command->places)) continue;
      if (!printed++) printf("\n%s:\n", HELP_HEADINGS[record]);
      print_entry(arena_printf(arena, "%s %s", option_flag(arena, option->name),
                               option->value ? option->value : ""),
                  text_capitalized(arena, option->help));
    }
}

static void print_formats(Arena *arena) {
  printf("\nFormats:\n");
  for (int i = 0; i < export_format_count(); i++)
    print_entry(arena_printf(arena, ".%s", export_format_at(i)->ending),
                export_format_at(i)->summary);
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
  printf("Usage: upsweep %s [OPTIONS]\n\n", synopsis(arena, command));
  terminal_print_wrapped(arena_printf(arena, "%s.", command->summary), 0);
  print_flags(arena, command);
  if (command->places & IN_EXPORT) print_formats(arena);
  if (command->example) printf("\nExample:\n");
  print_example(command);
}
