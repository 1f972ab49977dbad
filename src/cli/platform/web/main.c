// In place of cli/main.c. The page turns its address into a command line, so both take the same
// words and refuse them in the same way.
#include <emscripten/em_macros.h>
#include <string.h>

#include "app/platform/web/desktop.h"
#include "base/platform/web/turns.h"
#include "base/text.h"
#include "cli/command_line.h"
#include "cli/terminal.h"

// `joined` has the command and its arguments, with ASCII's unit separator between them.
static bool read_command(Invocation *invocation, const char *joined, Error *error) {
  Arena *arena = invocation->arena;
  ARRAY(char *) words = {0};
  for (char *rest = arena_strdup(arena, joined); rest;)
    ARRAY_PUSH(arena, words, strsep(&rest, "\x1F"));
  ARRAY_PUSH(arena, words, NULL);
  const char *name = words.items[0];
  invocation->command = *name ? command_find(arena, name, error) : &COMMAND_HOME;
  return invocation->command && command_line_read(invocation, words.items + 1, error);
}

// Anyone can write an address, so it may open the window and do nothing else.
static bool open_window(Invocation *invocation, Error *error) {
  const Words *words = &invocation->words;
  for (int i = 0; i < words->settings.count; i++) {
    const char *name = words->settings.items[i].name;
    if (option_find(words->places, name)->record == OF_NOTHING &&
        !text_is_among(name, "page step show from"))
      return error_set(error, ERROR_INPUT, "\"%s\" cannot be given in an address", name);
  }
  const Command *command = invocation->command;
  int earlier = desktop_openings();
  if (!invocation->wants_help && option_find(command->places, "present") &&
      !command->run(invocation, error))
    return false;
  return desktop_openings() > earlier || error_set(error, ERROR_INPUT, "it names nothing to show");
}

static Arena *opened, *opening;  // The shell points into the first.
static Error refusal;

static void *open_command(void *joined) {
  Invocation invocation = {.arena = opening};
  if (read_command(&invocation, joined, &refusal) && open_window(&invocation, &refusal)) {
    refusal = (Error){0};
    opening = opened;
    opened = invocation.arena;
  }
  arena_free(opening);
  return NULL;
}

EMSCRIPTEN_KEEPALIVE void web_begin_open(const char *joined);
void web_begin_open(const char *joined) {
  opening = arena_new();
  refusal = (Error){0};
  turns_begin_call(open_command, arena_strdup(opening, joined));
}

// Why it could not be opened, or "". After a refusal, another command must be opened.
EMSCRIPTEN_KEEPALIVE const char *web_refusal(void);
const char *web_refusal(void) {
  return refusal.message;
}

// Runs a command that prints, and returns its exit status. The tests compare this with Linux.
EMSCRIPTEN_KEEPALIVE int web_print(const char *joined);
int web_print(const char *joined) {
  Invocation invocation = {.arena = arena_new()};
  Error error = {0};
  if (!read_command(&invocation, joined, &error) || !invocation.command->run(&invocation, &error) ||
      !terminal_flush(&error)) {
    terminal_message("%s", error.message);
    invocation.status = error.kind == ERROR_INPUT ? ERROR_INPUT : ERROR_MACHINE;
  }
  arena_free(invocation.arena);
  return invocation.status;
}
