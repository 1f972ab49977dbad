#include "cli/window.h"
#include "trace/saved_run.h"

static bool open_saved_run(Invocation *invocation, Error *error) {
  const char *path = invocation->words.operands.items[0];
  AppStart start = {.screen = saved_comparison_is_at(path) ? "compare" : "explore",
                    .saved_run = path};
  return window_open(invocation, start, error);
}

const Command COMMAND_OPEN = {
    .name = "open",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Open the window on a run or a comparison that --save wrote",
    .places = IN_OPEN,
    .run = open_saved_run,
};
