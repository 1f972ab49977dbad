#include "cli/window.h"

static bool show(Invocation *invocation, Error *error) {
  return window_open_operands(invocation, "explore", error);
}

const Command COMMAND_SHOW = {
    .name = "show",
    .operands = "ALGO|FILE.cu",
    .least_operands = 1,
    .most_operands = 1,
    .joins_sources = true,
    .summary = "Open the window on one algorithm, or on a program at each save",
    .example = "blelloch -n 16",
    .places = IN_SHOW,
    .run = show,
};
