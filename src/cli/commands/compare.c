#include "cli/window.h"

static bool compare(Invocation *invocation, Error *error) {
  return window_open_operands(invocation, "compare", error);
}

const Command COMMAND_COMPARE = {
    .name = "compare",
    .operands = "ALGO|FILE.cu ALGO|FILE.cu ...",
    .least_operands = 2,
    .most_operands = MAX_SIDES,
    .summary = "Open the window on two to four algorithms or programs, side by side",
    .example = "hillis-steele blelloch",
    .places = IN_SHOW,
    .run = compare,
};
