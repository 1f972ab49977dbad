// Reads a command's arguments, and refuses those that it does not take.
#pragma once

#include "cli/command.h"

// `words` follow the command's name, and end with NULL.
bool command_line_read(Invocation *invocation, char *const *words, Error *error);
