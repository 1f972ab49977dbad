// The man page's sections in roff: the commands, then each group of options that they share.
#include <ctype.h>

#include "base/utf8.h"
#include "cli/arguments.h"
#include "cli/help.h"
#include "tables.h"

typedef ARRAY(const FlagGroup *) GroupArray;

// One line of running text. Plain roff is ASCII, and turns "-" into a hyphen that cannot be pasted.
static void append_line(Text *page, const char *start, const char *words) {
  text_printf(page, "%s\\&", start);
  while (*words) {
    uint32_t character = utf8_next(&words);
    if (character == '-' || character == '\\')
      text_append(page, character == '-' ? "\\-" : "\\e");
    else if (character == '"' || character > '~')
      text_printf(page, "\\[u%04X]", character);
    else
      text_printf(page, "%c", (char)character);
  }
  text_append(page, "\\fR\n");
}

static void append_flag(Text *page, OptionInfo flag) {
  Arena *arena = page->arena;
  append_line(page, ".TP\n\\fB", arena_printf(arena, "%s%s", option_dashes(flag.name), flag.name));
  if (flag.value) {
    page->length--;
    append_line(page, " \\fI", flag.value);
  }
  append_line(page, "",
              arena_printf(arena, "%c%s.", toupper((unsigned char)*flag.help), flag.help + 1));
}

static void remember_group(Arena *arena, GroupArray *groups, const FlagGroup *group) {
  for (int i = 0; i < groups->count; i++)
    if (groups->items[i] == group) return;
  ARRAY_PUSH(arena, *groups, group);
}

static void append_command(Text *page, const Command *command, GroupArray *groups) {
  Arena *arena = page->arena;
  const char *words = command_words(arena, command);
  append_line(page, ".SS ",
              command->operands ? arena_printf(arena, "%s %s", words, command->operands) : words);
  append_line(page, "",
              arena_printf(arena, "%s%s", command->summary,
                           text_ends_with(command->summary, ".") ? "" : "."));
  const char *headings[COMMAND_MOST_GROUPS];
  int count = 0;
  for (; count < COMMAND_MOST_GROUPS && command->groups[count]; count++) {
    headings[count] = arena_printf(arena, "“%s”", command->groups[count]->heading);
    remember_group(arena, groups, command->groups[count]);
  }
  if (count)
    append_line(page, "",
                arena_printf(arena, "See %s under OPTIONS.", text_series(arena, headings, count)));
  if (command->example)
    append_line(page, ".br\nExample: \\fB", arena_printf(arena, "%s %s", words, command->example));
  for (const OptionInfo *flag = command->flags; flag && flag->name; flag++)
    append_flag(page, *flag);
}

// Groups with one heading are views of one table, and the longest stands for them all.
static bool is_longest_of_its_heading(const GroupArray *groups, int index) {
  const FlagGroup *group = groups->items[index];
  for (int i = 0; i < groups->count; i++) {
    const FlagGroup *other = groups->items[i];
    if (text_equal(other->heading, group->heading) && other->count() > group->count()) return false;
  }
  return true;
}

bool tables_for_manual(Text *page, Error *error) {
  (void)error;
  GroupArray groups = {0};
  text_append(page, ".SH COMMANDS\n");
  append_command(page, &COMMAND_HOME, &groups);
  for (int i = 0; i < command_count(); i++) append_command(page, command_at(i), &groups);
  text_append(page, ".SH OPTIONS\n");
  for (int i = 0; i < groups.count; i++) {
    if (!is_longest_of_its_heading(&groups, i)) continue;
    append_line(page, ".SS ", groups.items[i]->heading);
    for (int j = 0; j < groups.items[i]->count(); j++) append_flag(page, *groups.items[i]->at(j));
  }
  append_line(page, ".SH EXIT STATUS\n", HELP_EXIT_STATUSES);
  return true;
}
