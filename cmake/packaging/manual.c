// The man page's sections in roff: the commands, then each group of options that they share.
#include "base/utf8.h"
#include "cli/help.h"
#include "export/format.h"
#include "tables.h"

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

static void append_flag(Text *page, const Option *option) {
  Arena *arena = page->arena;
  append_line(page, ".TP\n\\fB", option_flag(arena, option->name));
  if (option->value) {
    page->length--;
    append_line(page, " \\fI", option->value);
  }
  append_line(page, "", arena_printf(arena, "%s.", text_capitalized(arena, option->help)));
}

static bool is_in(int index, OptionRecord record, OptionPlaces places) {
  return option_at(index)->record == record && option_at(index)->places & places;
}

static void append_flags(Text *page, OptionRecord record, OptionPlaces places) {
  for (int i = 0; i < option_count(); i++)
    if (is_in(i, record, places)) append_flag(page, option_at(i));
}

static void append_command(Text *page, const Command *command) {
  Arena *arena = page->arena;
  const char *words = command_words(arena, command);
  append_line(page, ".SS ",
              command->operands ? arena_printf(arena, "%s %s", words, command->operands) : words);
  append_line(page, "",
              arena_printf(arena, "%s%s", command->summary,
                           text_ends_with(command->summary, ".") ? "" : "."));
  const char *headings[OPTION_RECORD_COUNT];
  int count = 0;
  for (OptionRecord record = OF_NOTHING + 1; record < OPTION_RECORD_COUNT; record++) {
    int i = 0;
    while (i < option_count() && !is_in(i, record, command->places)) i++;
    if (i < option_count()) headings[count++] = arena_printf(arena, "“%s”", HELP_HEADINGS[record]);
  }
  if (count)
    append_line(page, "",
                arena_printf(arena, "See %s under OPTIONS.", text_series(arena, headings, count)));
  if (command->example)
    append_line(page, ".br\nExample: \\fB", arena_printf(arena, "%s %s", words, command->example));
  append_flags(page, OF_NOTHING, command->places);
}

bool tables_for_manual(Text *page, Error *error) {
  (void)error;
  text_append(page, ".SH COMMANDS\n");
  append_command(page, &COMMAND_HOME);
  for (int i = 0; i < command_count(); i++) append_command(page, command_at(i));
  text_append(page, ".SH OPTIONS\n");
  for (OptionRecord record = OF_NOTHING + 1; record < OPTION_RECORD_COUNT; record++) {
    append_line(page, ".SS ", HELP_HEADINGS[record]);
    append_flags(page, record, IN_COMMANDS);
  }
  text_append(page, ".SH FORMATS\n");
  for (int i = 0; i < export_format_count(); i++) {
    append_line(page, ".TP\n\\fB.", export_format_at(i)->ending);
    append_line(page, "", arena_printf(page->arena, "%s.", export_format_at(i)->summary));
  }
  append_line(page, ".SH EXIT STATUS\n", HELP_EXIT_STATUSES);
  return true;
}
