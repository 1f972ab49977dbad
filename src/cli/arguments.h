// Splits a command's arguments into flags and operands. What the values mean is left to the layer
// that owns each flag.
#pragma once

#include "cli/command.h"

typedef ARRAY(OptionInfo) FlagArray;

// Its own and then its groups'. Of two namesakes, the first counts.
FlagArray arguments_flags_of(Arena *arena, const Command *command);
// `words` follow the command's name, and end with NULL.
bool arguments_parse(Invocation *invocation, char *const *words, Error *error);
// The flag's value, "" for a switch, or NULL if it was not given.
const char *arguments_flag(const Invocation *invocation, const char *name);
// Leaves `*number` as it is if the flag was not given.
bool arguments_integer(const Invocation *invocation, const char *name, int low, int high,
                       int *number, Error *error);
// Fails if both flags were given.
bool arguments_exclude(const Invocation *invocation, const char *first, const char *second,
                       Error *error);
