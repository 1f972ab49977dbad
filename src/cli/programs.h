// What the commands that take a user's program in place of an algorithm share.
#pragma once

#include "app/stage/request.h"
#include "cli/command.h"

extern const FlagGroup PROGRAM_FLAGS;

// Whether any operand is a program.
bool programs_named(const Invocation *invocation);
// Fails if no operand is one, and a flag of PROGRAM_FLAGS was given.
bool programs_refuse_strays(const Invocation *invocation, Error *error);
// From operands of which some are programs, and the flags of RUNNING_FLAGS and PROGRAM_FLAGS.
bool programs_request(Invocation *invocation, RunRequest *request, Error *error);
