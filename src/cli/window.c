#include "cli/window.h"

#include "base/file.h"
#include "cli/operand_runs.h"
#include "cli/programs.h"
#include "cli/running.h"

bool window_open(Invocation *invocation, AppStart start, Error *error) {
  file_guard_inputs(false);
  return words_apply(invocation->arena, &invocation->words, OPTIONS(&start.window), error) &&
         desktop_run(&start, error);
}

// A program that does not compile opens all the same, to be mended.
static bool open_programs(Invocation *invocation, const char *screen, Error *error) {
  RunRequest request;
  if (!programs_request(invocation, &request, error)) return false;
  AppStart start = {
      .screen = screen, .runs[0].backend = request.options.backend, .request = &request};
  return window_open(invocation, start, error);
}

bool window_open_operands(Invocation *invocation, const char *screen, Error *error) {
  const char *save_path = words_value(&invocation->words, "save");
  if (save_path) return operand_runs_save(invocation, save_path, error);
  if (programs_named(invocation)) return open_programs(invocation, screen, error);
  AppStart start = {.screen = screen, .run_count = invocation->words.operands.count};
  return running_options_of_operands(invocation, start.runs, error) &&
         window_open(invocation, start, error);
}
