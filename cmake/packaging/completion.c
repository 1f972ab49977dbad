// The tables of the bash completion. A list of choices is words, where "@files" stands for any
// file.
#include <ctype.h>
#include <string.h>

#include "catalog/catalog.h"
#include "cli/command.h"
#include "lesson/course.h"
#include "tables.h"

// `shown` is as help has it: "ALGO [ALGO]", "NAME|FILE.md" or "auto|cuda|cpu".
static void append_choices(Text *script, const char *shown) {
  if (strstr(shown, "ALGO")) text_append(script, " $algorithms");
  if (strstr(shown, "FILE.md")) text_append(script, " $lessons");
  if (strstr(shown, "FILE") || strstr(shown, "PATH") || strstr(shown, "FOLDER") ||
      strstr(shown, ".cu"))
    text_append(script, " @files");
  if (!strchr(shown, '|') || isupper((unsigned char)*shown)) return;
  char *rest = arena_strdup(script->arena, shown);
  for (char *choice; (choice = strsep(&rest, "|"));)
    if (!isupper((unsigned char)*choice)) text_printf(script, " %s", choice);
}

static void append_flag(Text *script, const Command *command, const char *name) {
  text_printf(script, "        [%s]=\"", option_flag(script->arena, name));
  for (int i = 0; i < option_count(); i++) {
    const Option *option = option_at(i);
    if (!(option->places & command->places) || !text_equal(option->name, name)) continue;
    if (!option->value) text_append(script, "@switch");
    if (option->value && !option->names) append_choices(script, option->value);
    for (int j = 0; option->names && j <= (int)option->high; j++)
      if (option->names[j]) text_printf(script, " %s", option->names[j]);
  }
  text_append(script, "\"\n");
}

static void append_command(Text *script, const Command *command) {
  text_printf(script, "    \"%s\")\n      most_operands=%d operands=\"", command->name,
              command->most_operands);
  if (command->operands) append_choices(script, command->operands);
  text_append(script, "\"\n      flags=(\n");
  for (int i = 0; i < option_count(); i++)
    if (option_find(command->places, option_at(i)->name) == option_at(i))
      append_flag(script, command, option_at(i)->name);
  text_append(script, "      ) ;;\n");
}

bool tables_for_completion(Text *script, Error *error) {
  Course course;
  if (!course_read(script->arena, &course, error)) return false;
  text_append(script, "  commands=\"");
  for (int i = 0; i < command_count(); i++) text_printf(script, " %s", command_at(i)->name);
  text_append(script, "\"\n  local algorithms=\"");
  for (int i = 0; i < catalog_count(); i++) text_printf(script, " %s", catalog_at(i)->name);
  text_append(script, "\"\n  local lessons=\"");
  for (int i = 0; i < course.count; i++) text_printf(script, " %s", course.items[i]->name);
  text_append(script, "\"\n  case $1 in\n");
  append_command(script, &COMMAND_HOME);
  for (int i = 0; i < command_count(); i++) append_command(script, command_at(i));
  text_append(script, "  esac\n");
  return true;
}
