// The runs that a command's operands name: algorithms and programs, to be exported or saved.
#pragma once

#include "analysis/analysis.h"
#include "cli/command.h"
#include "trace/sides.h"

// One for each operand, or one for them all if the command joins sources. Returns how many; 0 on
// failure.
int operand_runs_make(Invocation *invocation, const Analysis *runs[MAX_SIDES], Error *error);
bool operand_runs_save(Invocation *invocation, const char *path, Error *error);
