#include "cli/running.h"
#include "cli/window.h"

static bool show(Invocation *invocation, Error *error) {
  return window_open_operands(invocation, "explore", error);
}

const Command COMMAND_SHOW = {
    .name = "show",
    .operands = "ALGO",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Open the window on one algorithm",
    .example = "blelloch -n 16",
    .groups = {&RUNNING_FLAGS, &WINDOW_FLAGS},
    .run = show,
};
