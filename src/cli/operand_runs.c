#include "cli/operand_runs.h"

#include "analysis/verdict.h"
#include "app/stage/runs.h"
#include "base/ending.h"
#include "cli/foreground.h"
#include "cli/programs.h"
#include "cli/running.h"
#include "cli/terminal.h"
#include "trace/saved_run.h"

static int run_algorithms(Invocation *invocation, const Analysis **runs, Error *error) {
  RunOptions options[MAX_SIDES];
  if (!running_options_of_operands(invocation, options, error)) return 0;
  for (int side = 0; side < invocation->words.operands.count; side++)
    if (!running_analyse(invocation->arena, &options[side], &runs[side], error)) return 0;
  return invocation->words.operands.count;
}

static int run_programs(Invocation *invocation, const Analysis **runs, Error *error) {
  RunRequest request;
  RunSet set;
  if (!programs_request(invocation, &request, error)) return 0;
  // Only one can have the input, and a second would wait for its own.
  request.programs[request_first_program(&request)].reads_input =
      request_program_count(&request) == 1;
  bool made = runs_make(invocation->arena, &request, foreground_begin("running"), &set, error);
  foreground_end();
  if (!made) return 0;
  if (set.notice) terminal_message("%s", set.notice);
  for (int side = 0; side < set.side_count; side++) {
    runs[side] = set.analyses[side];
    const Trace *trace = runs[side]->trace;
    if (trace->program)
      terminal_message("%s: %s", trace->run.title, verdict_of(invocation->arena, trace).headline);
  }
  return set.side_count;
}

int operand_runs_make(Invocation *invocation, const Analysis *runs[MAX_SIDES], Error *error) {
  return (programs_named(invocation) ? run_programs : run_algorithms)(invocation, runs, error);
}

bool operand_runs_save(Invocation *invocation, const char *path, Error *error) {
  const Words *words = &invocation->words;
  for (const Setting *given = words->settings.items;
       given < words->settings.items + words->settings.count; given++)
    if (option_of(OF_WINDOW, given->name))
      return error_of_option(
          error, given->name,
          "--save keeps the runs and not their look: give --%s when you open or export them",
          given->name);
  // With this ending, it cannot be one of the files that the command reads.
  if (!has_ending(path, SAVED_RUN_ENDING))
    return error_of_option(error, "save", "--save takes a name that ends in %s, not \"%s\"",
                           SAVED_RUN_ENDING, path);
  const Analysis *runs[MAX_SIDES];
  SavedRuns saved = {.count = operand_runs_make(invocation, runs, error)};
  if (!saved.count) return false;
  for (int side = 0; side < saved.count; side++) saved.traces[side] = runs[side]->trace;
  // As a job, so that Ctrl-C cannot leave the temporary file behind.
  foreground_begin("saving");
  bool is_saved = saved_runs_write(&saved, path, error);
  foreground_end();
  if (is_saved) terminal_message("saved %s", path);
  return is_saved;
}
