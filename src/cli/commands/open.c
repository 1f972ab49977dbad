#include "cli/window.h"

static bool open_saved_run(Invocation *invocation, Error *error) {
  AppStart start = {.screen = "explore", .saved_run = invocation->words.operands.items[0]};
  return window_open(invocation, start, error);
}

const Command COMMAND_OPEN = {
    .name = "open",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Open the window on a run that \"run --save\" wrote",
    .places = IN_OPEN,
    .run = open_saved_run,
};
