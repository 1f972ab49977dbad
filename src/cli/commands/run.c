#include "cli/arguments.h"
#include "cli/job.h"
#include "cli/run_json.h"
#include "cli/run_report.h"
#include "cli/running.h"
#include "cli/step_table.h"
#include "cli/terminal.h"
#include "trace/saved_run.h"

static bool save(const Trace *trace, const char *path, Error *error) {
  // As a job, so that Ctrl-C cannot leave the temporary file behind.
  job_begin("saving");
  bool saved = saved_run_write(trace, path, error);
  job_end();
  if (saved) terminal_message("saved %s", path);
  return saved;
}

static void print_json(const Analysis *analysis) {
  JsonWriter writer = {.stream = stdout};
  run_json_write(&writer, analysis);
  json_writer_end(&writer);
}

static void print_report(const Invocation *invocation, const Analysis *analysis) {
  Arena *arena = invocation->arena;
  StepTableOptions table = {.full = arguments_flag(invocation, "full") != NULL,
                            .captions = arguments_flag(invocation, "captions") != NULL};
  run_report_heading(arena, analysis->trace);
  step_table_print(arena, analysis, table);
  if (arguments_flag(invocation, "accesses")) step_table_print_memory(arena, analysis);
  run_report_counters(arena, analysis);
  run_report_verdict(arena, analysis, table.full);
  run_report_findings(arena, &analysis->findings);
}

static bool run(Invocation *invocation, Error *error) {
  const char *save_path = arguments_flag(invocation, "save");
  if (save_path && !*save_path) return error_set(error, ERROR_INPUT, "--save needs a file's name");
  RunOptions options;
  const Analysis *analysis;
  if (!arguments_exclude(invocation, "save", "counts-only", error) ||
      !running_options(invocation, invocation->operands.items[0], &options, error) ||
      !running_analyse(invocation->arena, &options, &analysis, error))
    return false;
  if (save_path && !save(analysis->trace, save_path, error)) return false;

  if (arguments_flag(invocation, "json"))
    print_json(analysis);
  else
    print_report(invocation, analysis);
  return true;
}

static const OptionInfo FLAGS[] = {
    {"json", NULL, "Print JSON in place of the table"},
    {"full", NULL, "Print every step and cell of a large table"},
    {"captions", NULL, "Explain each step under its line of the table"},
    {"accesses", NULL, "Add each step's bank conflicts, sectors and divergent warps"},
    {"save", "FILE", "Also save the run, for \"open\" and \"export --from\""},
    {0},
};

const Command COMMAND_RUN = {
    .name = "run",
    .operands = "ALGO",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Run an algorithm and print its steps and counters",
    .example = "blelloch --input \"3 1 7 0 4 1 6 3\"",
    .flags = FLAGS,
    .groups = {&RUNNING_FLAGS},
    .run = run,
};
