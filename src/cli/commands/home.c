#include "cli/help.h"

static bool print_help(Invocation *invocation, Error *error) {
  (void)error;
  help_print(invocation->arena, invocation->command);
  return true;
}

const Command COMMAND_HOME = {
    .name = "",
    .summary = "Learn GPU parallel patterns by stepping through real CUDA kernels.",
    .run = print_help,
};
