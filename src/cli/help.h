#pragma once

#include "cli/command.h"

// The help of COMMAND_HOME lists the other commands.
extern const char *const HELP_HEADINGS[OPTION_RECORD_COUNT];
extern const char HELP_EXIT_STATUSES[];

void help_print(Arena *arena, const Command *command);
