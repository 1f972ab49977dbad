#include "cli/window.h"

static bool open_first_screen(Invocation *invocation, Error *error) {
  return window_open(invocation, (AppStart){0}, error);
}

const Command COMMAND_HOME = {
    .name = "",
    .summary =
        "Learn GPU parallel patterns by stepping through real CUDA kernels. With no command, "
        "upsweep opens its window on the list of lessons.",
    .places = IN_OPEN,
    .run = open_first_screen,
};
