// What the commands that take a user's program in place of an algorithm share.
#pragma once

#include "app/stage/request.h"
#include "cli/command.h"

// Whether any operand is a program.
bool programs_named(const Invocation *invocation);
// From operands of which some are programs, and the flags.
bool programs_request(Invocation *invocation, RunRequest *request, Error *error);
