// The tables of the bash completion. A list of choices is words, where "@files" stands for any
// file.
#include <ctype.h>
#include <string.h>

#include "check/check.h"
#include "cli/arguments.h"
#include "cost/options.h"
#include "lesson/course.h"
#include "tables.h"

// For the flags whose help has only a placeholder.
static const struct {
  const char *flag;
  const char *const *names;
  int count;
} NAMED_VALUES[] = {
    {"as", CHECK_KIND_NAMES, CHECK_KIND_COUNT},
    {"op", OP_NAMES, OP_CHOICE_COUNT},
    {"schedule", SCHEDULE_NAMES, COUNT_OF(SCHEDULE_NAMES)},
    {"theme", THEME_NAMES, THEME_COUNT},
    {"parts", SLIDE_PART_NAMES, SLIDE_PART_COUNT},
    {"metric", COST_METRIC_NAMES, COST_METRIC_COUNT},
    {"shape", COST_SHAPE_NAMES, COST_SHAPE_COUNT},
};

// `shown` is as help has it: "ALGO [ALGO]", "NAME|FILE.md" or "auto|cuda|cpu".
static void append_choices(Text *script, const char *shown) {
  if (strstr(shown, "ALGO")) text_append(script, " $algorithms");
  if (strstr(shown, "FILE.md")) text_append(script, " $lessons");
  if (strstr(shown, "FILE") || strstr(shown, "PATH") || strstr(shown, "FOLDER") ||
      strstr(shown, ".cu"))
    text_append(script, " @files");
  if (!strchr(shown, '|') || isupper((unsigned char)*shown)) return;
  char *rest = arena_strdup(script->arena, shown);
  for (char *choice; (choice = strsep(&rest, "|"));) text_printf(script, " %s", choice);
}

static void append_flag_choices(Text *script, OptionInfo flag) {
  for (int i = 0; i < COUNT_OF(NAMED_VALUES); i++) {
    if (!text_equal(NAMED_VALUES[i].flag, flag.name)) continue;
    for (int j = 0; j < NAMED_VALUES[i].count; j++)
      if (NAMED_VALUES[i].names[j]) text_printf(script, " %s", NAMED_VALUES[i].names[j]);
    return;
  }
  append_choices(script, flag.value);
}

static void append_command(Text *script, const Command *command) {
  text_printf(script, "    \"%s\")\n      most_operands=%d operands=\"", command->name,
              command->most_operands);
  if (command->operands) append_choices(script, command->operands);
  text_append(script, "\"\n      flags=(\n");
  FlagArray flags = arguments_flags_of(script->arena, command);
  // Backwards, since bash keeps the last of two namesakes.
  for (int i = flags.count - 1; i >= 0; i--) {
    OptionInfo flag = flags.items[i];
    text_printf(script, "        [%s%s]=\"%s", option_dashes(flag.name), flag.name,
                flag.value ? "" : "@switch");
    if (flag.value) append_flag_choices(script, flag);
    text_append(script, "\"\n");
  }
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
