// What the commands that run an algorithm share: its flags, and the run itself.
#pragma once

#include "analysis/analysis.h"
#include "cli/command.h"

// Reads the flags into `whole`, which is `options` or holds them, refusing those that contradict
// each other.
bool running_read(Invocation *invocation, Options whole, RunOptions *options, bool is_table,
                  Error *error);
// The same for a run alone. `algorithm` is a name in the catalog, or NULL.
bool running_options(Invocation *invocation, const char *algorithm, RunOptions *options,
                     Error *error);
// The same for each of the one or two algorithms that the operands name.
bool running_options_of_operands(Invocation *invocation, RunOptions *options, Error *error);
// Runs as a job, and tells on stderr how the input was read and when there was no GPU.
bool running_analyse(Arena *arena, const RunOptions *options, const Analysis **analysis,
                     Error *error);
// Says once why the CPU is used, if `wanted` left the choice open and there is no GPU.
void running_tell_backend(Backend wanted);
// Shows the place of an error that is in the numbers given.
void running_point_at_fault(const Invocation *invocation, const Error *error);
