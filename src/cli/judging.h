// What the commands that judge solutions share.
#pragma once

#include "cli/command.h"
#include "exercise/answers.h"

// From --compiler, --time-limit and --seed.
bool judging_read_flags(const Invocation *invocation, RunnerOptions *runner, int *seed,
                        Error *error);
