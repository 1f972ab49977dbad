// Finds the command, runs it, and turns how it ended into a message and an exit status.
#include <stdio.h>

#include "base/text.h"
#include "check/check.h"
#include "cli/command_line.h"
#include "cli/foreground.h"
#include "cli/help.h"
#include "cli/running.h"
#include "cli/terminal.h"
#include "exercise/runner.h"
#include "paint/fonts.h"
#include "program/program.h"

static bool dispatch(Invocation *invocation, char *const *words, Error *error) {
  if (*words && (text_equal(*words, "--version") || text_equal(*words, "-V"))) {
    printf("upsweep %s\n", UPSWEEP_VERSION);
    return true;
  }
  invocation->wants_help = *words && text_equal(*words, "help");
  if (invocation->wants_help) words++;

  invocation->command = &COMMAND_HOME;
  if (*words && **words != '-')
    invocation->command = command_find(invocation->arena, *words++, error);
  if (!invocation->command) return false;
  if (!invocation->wants_help && !command_line_read(invocation, words, error)) return false;
  if (!invocation->wants_help) return invocation->command->run(invocation, error);
  help_print(invocation->arena, invocation->command);
  return true;
}

int main(int count, char **arguments) {
  if (count > 1 && text_equal(arguments[1], CHECK_WORKER_WORD))
    return check_worker_main(arguments + 2);
  if (count > 1 && text_equal(arguments[1], PROGRAM_CHILD_WORD))
    return program_child_main(arguments + 2);
  if (count > 1 && text_equal(arguments[1], RUNNER_WORD)) return runner_main(arguments + 2);
  terminal_open();
  Invocation invocation = {.arena = arena_new()};
  Error error = {0};
  if (!dispatch(&invocation, arguments + (count > 0), &error) || !terminal_flush(&error)) {
    terminal_message("%s", error.message);
    running_point_at_fault(&invocation, &error);
    invocation.status = error.kind == ERROR_INPUT ? ERROR_INPUT : ERROR_MACHINE;
  }
  const char *missing = fonts_missing_notice(invocation.arena);
  if (missing) terminal_message("%s", missing);
  arena_free(invocation.arena);
  fonts_release();
  foreground_exit_if_interrupted();
  return invocation.status;
}
