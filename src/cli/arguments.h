// Looks up the flags that a command was given.
#pragma once

#include "cli/command.h"

// The flag's value, "" for a switch, or NULL if it was not given.
const char *arguments_flag(const Invocation *invocation, const char *name);
// Leaves `*number` as it is if the flag was not given.
bool arguments_integer(const Invocation *invocation, const char *name, int low, int high,
                       int *number, Error *error);
// Fails if both flags were given.
bool arguments_exclude(const Invocation *invocation, const char *first, const char *second,
                       Error *error);
