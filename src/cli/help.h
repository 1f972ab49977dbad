#pragma once

#include "cli/command.h"

// The help of COMMAND_HOME lists the other commands.
void help_print(Arena *arena, const Command *command);
