#include "manual/tables.h"

#include <string.h>

#include "base/array.h"
#include "cli/help.h"

// A bar ends a cell even inside code, so it is always escaped.
static void append_cell(Text *page, const char *words, const char *escaped) {
  text_append(page, "| ");
  for (; *words; words++) text_printf(page, "%s%c", strchr(escaped, *words) ? "\\" : "", *words);
  text_append(page, " ");
}

static void append_row(Text *page, const char *name, const char *value, const char *meaning) {
  Arena *arena = page->arena;
  append_cell(page, arena_printf(arena, "`%s%s%s`", name, value ? " " : "", value ? value : ""),
              "|");
  append_cell(page, text_capitalized(arena, meaning), "|\\*_<");
  text_append(page, "|\n");
}

void tables_append_commands(Text *page) {
  text_append(page, "\n| command | what it does |\n| --- | --- |\n");
  for (int i = 0; i < command_count(); i++)
    append_row(page, command_words(page->arena, command_at(i)), command_at(i)->operands,
               command_at(i)->summary);
  text_append(page, "\n");
}

static bool is_in(const Option *option, OptionRecord record, OptionPlaces places) {
  return option->record == record && option->places & places;
}

static bool has_options(OptionRecord record, OptionPlaces places) {
  for (int i = 0; i < option_count(); i++)
    if (is_in(option_at(i), record, places)) return true;
  return false;
}

static void append_options(Text *page, OptionRecord record, OptionPlaces places) {
  text_append(page, "| option | meaning |\n| --- | --- |\n");
  for (int i = 0; i < option_count(); i++) {
    const Option *option = option_at(i);
    if (is_in(option, record, places))
      append_row(page, option_flag(page->arena, option->name), option->value, option->help);
  }
  text_append(page, "\n");
}

static const char *commands_taking(Arena *arena, OptionRecord record) {
  ARRAY(const char *) names = {0};
  for (int i = 0; i < command_count(); i++)
    if (has_options(record, command_at(i)->places))
      ARRAY_PUSH(arena, names, arena_printf(arena, "`%s`", command_at(i)->name));
  return text_series(arena, names.items, names.count);
}

void tables_append_options(Text *page) {
  text_append(page, "\n");
  for (OptionRecord record = OF_NOTHING + 1; record < OPTION_RECORD_COUNT; record++) {
    text_printf(page, "## %s\n\nFor %s.\n\n", HELP_HEADINGS[record],
                commands_taking(page->arena, record));
    append_options(page, record, IN_COMMANDS);
  }
  text_append(page, "## Each command's own\n\n");
  for (int i = 0; i < command_count(); i++) {
    if (!has_options(OF_NOTHING, command_at(i)->places)) continue;
    text_printf(page, "### %s\n\n", command_at(i)->name);
    append_options(page, OF_NOTHING, command_at(i)->places);
  }
}
