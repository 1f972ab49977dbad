#include "cli/command.h"

#include "base/ending.h"
#include "base/text.h"
#include "catalog/catalog.h"
#include "trace/saved_run.h"

// In the order of the help.
// clang-format off
static const Command *const COMMANDS[] = {
    &COMMAND_LESSON,
    &COMMAND_EXERCISE,
    &COMMAND_SHOW,
    &COMMAND_COMPARE,
    &COMMAND_COST,
    &COMMAND_OPEN,
    &COMMAND_LIST,
    &COMMAND_RUN,
    &COMMAND_INSPECT,
    &COMMAND_CHECK,
    &COMMAND_MARK,
    &COMMAND_EXPORT,
    &COMMAND_BENCH,
    &COMMAND_DOCTOR,
};
// clang-format on

int command_count(void) {
  return COUNT_OF(COMMANDS);
}

const Command *command_at(int index) {
  return COMMANDS[index];
}

const Command *command_find(Arena *arena, const char *name, Error *error) {
  const char *names[COUNT_OF(COMMANDS)];
  for (int i = 0; i < COUNT_OF(COMMANDS); i++) names[i] = COMMANDS[i]->name;
  int found = text_find_name(name, names, COUNT_OF(COMMANDS));
  if (found >= 0) return COMMANDS[found];

  const char *meant = text_suggest(name, names, COUNT_OF(COMMANDS));
  if (catalog_find(name, error)) meant = arena_printf(arena, "run %s", name);
  const char *opener = has_ending(name, ".cu")              ? "run"
                       : has_ending(name, ".md")            ? "lesson"
                       : has_ending(name, SAVED_RUN_ENDING) ? "open"
                                                            : NULL;
  if (opener) meant = arena_printf(arena, "%s %s", opener, name);
  error_set(error, ERROR_INPUT, "there is no command \"%s\"; %s", name,
            meant ? arena_printf(arena, "did you mean \"upsweep %s\"?", meant)
                  : "\"upsweep --help\" lists them");
  return NULL;
}

const char *command_words(Arena *arena, const Command *command) {
  return arena_printf(arena, "upsweep%s%s", *command->name ? " " : "", command->name);
}
