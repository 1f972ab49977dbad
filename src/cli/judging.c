#include "cli/judging.h"

#include <limits.h>

#include "cli/arguments.h"

enum { MOST_SECONDS = 3600 };

bool judging_read_flags(const Invocation *invocation, RunnerOptions *runner, int *seed,
                        Error *error) {
  ProgramOptions program = {0};
  const char *compiler = arguments_flag(invocation, "compiler");
  if (compiler && !options_set(invocation->arena, OPTIONS(&program), "compiler", compiler, error))
    return false;
  *runner = (RunnerOptions){.compiler = program.compiler};
  *seed = USUAL_SEED;
  return arguments_integer(invocation, "time-limit", 1, MOST_SECONDS, &runner->seconds, error) &&
         arguments_integer(invocation, "seed", 0, INT_MAX, seed, error);
}
