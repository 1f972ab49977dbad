#include "base/file.h"
#include "cli/arguments.h"
#include "cli/foreground.h"
#include "cli/program_report.h"
#include "cli/programs.h"
#include "cli/run_json.h"
#include "cli/run_report.h"
#include "cli/running.h"
#include "cli/step_table.h"
#include "cli/terminal.h"
#include "cli/why_report.h"
#include "program/smallest.h"
#include "trace/saved_run.h"

static bool save(const Trace *trace, const char *path, Error *error) {
  // As a job, so that Ctrl-C cannot leave the temporary file behind.
  foreground_begin("saving");
  bool saved = saved_run_write(trace, path, error);
  foreground_end();
  if (saved) terminal_message("saved %s", path);
  return saved;
}

static void print_json(const Analysis *analysis, SmallerCase smaller) {
  JsonWriter writer = {.stream = stdout};
  run_json_write(&writer, analysis);
  why_report_write_smaller(&writer, smaller);
  json_writer_end(&writer);
}

static void print_report(const Invocation *invocation, const Analysis *analysis,
                         SmallerCase smaller) {
  Arena *arena = invocation->arena;
  StepTableOptions table = {.full = arguments_flag(invocation, "full") != NULL,
                            .captions = arguments_flag(invocation, "captions") != NULL};
  run_report_heading(arena, analysis->trace);
  step_table_print(arena, analysis, table);
  if (arguments_flag(invocation, "accesses")) step_table_print_memory(arena, analysis);
  run_report_counters(arena, analysis);
  run_report_verdict(arena, analysis, table.full);
  run_report_findings(arena, &analysis->findings);
  if (analysis->cause) terminal_print(STYLE_PLAIN, "\n");
  why_report_print(arena, analysis);
  why_report_print_smaller(arena, smaller);
}

static bool wants_table(const Invocation *invocation) {
  return arguments_flag(invocation, "full") || arguments_flag(invocation, "captions") ||
         arguments_flag(invocation, "accesses");
}

static void print_program_report(const Invocation *invocation, const ProgramOptions *options,
                                 const Analysis *analysis) {
  Arena *arena = invocation->arena;
  const ProgramRecord *program = analysis->trace->program;
  if (*program->output || *program->errors) terminal_print(STYLE_PLAIN, "\n");
  program_report_launches(arena, analysis);
  StepTableOptions table = {.full = arguments_flag(invocation, "full") != NULL,
                            .captions = arguments_flag(invocation, "captions") != NULL};
  if (table.full || table.captions) step_table_print(arena, analysis, table);
  if (arguments_flag(invocation, "accesses")) step_table_print_memory(arena, analysis);
  program_report_findings(arena, analysis);
  program_report_verdict(arena, analysis->trace, arguments_flag(invocation, "reference"));
  const char *names =
      options->seeks_smallest ? NULL : smallest_names(arena, analysis->trace, options->arguments);
  if (names)
    terminal_print_wrapped(
        arena_printf(
            arena,
            "A small case is easier to read: --smallest lowers %s for as long as the fault stays.",
            names),
        0);
}

// Steps take time to work out and room to print, so those of a large run must be asked for.
static bool shows_steps(const Invocation *invocation, const Trace *trace) {
  enum { MOST_UNASKED_EVENTS = 20000 };
  if (trace->counts_only || arguments_flag(invocation, "counts-only")) return false;
  return wants_table(invocation) ||
         (arguments_flag(invocation, "json") && trace->program->is_drawn_whole &&
          trace->events.count <= MOST_UNASKED_EVENTS);
}

static bool run_program(Invocation *invocation, const char *save_path, Error *error) {
  RunRequest request;
  if (!programs_request(invocation, &request, error)) return false;
  bool wants_json = arguments_flag(invocation, "json");
  ProgramOptions options = request_program(&request, 0);
  options.reads_input = true;
  options.echoes = !wants_json;
  options.needs_no_steps = !wants_json && !save_path && !wants_table(invocation);
  options.watch.kind = save_path ? WATCH_DRAWN : WATCH_NOTHING;
  options.before_echo = foreground_make_way;
  Trace *trace = NULL;
  Progress *progress = foreground_begin(file_base_name(options.paths.items[0]));
  bool ran = program_run(invocation->arena, &options, progress, &trace, error);
  foreground_end();
  if (progress_cancelled(progress)) return error_cancelled(error);
  if (!trace) return false;

  bool with_steps = shows_steps(invocation, trace);
  Trace counted = *trace;
  counted.counts_only = true;
  bool needs_steps = with_steps || (wants_json && trace->program->faults.count);
  const Analysis *analysis = analysis_of(invocation->arena, needs_steps ? trace : &counted);
  if (wants_json) {
    JsonWriter writer = {.stream = stdout};
    (with_steps ? run_json_write : run_json_write_brief)(&writer, analysis);
    if (!ran) json_writer_member(&writer, "error", json_of_text(error->message));
    json_writer_end(&writer);
  } else {
    terminal_report_on_stderr();
    if (ran) print_program_report(invocation, &options, analysis);
    if (!ran) program_report_findings(invocation->arena, analysis);
  }
  invocation->status = !ran ? ERROR_INPUT : analysis->findings.count ? 1 : trace->program->status;
  if (!ran) return !wants_json && analysis->findings.count;
  return !save_path || save(trace, save_path, error);
}

static bool run(Invocation *invocation, Error *error) {
  const char *save_path = arguments_flag(invocation, "save");
  if (save_path && !*save_path) return error_set(error, ERROR_INPUT, "--save needs a file's name");
  if (!arguments_exclude(invocation, "save", "counts-only", error)) return false;
  if (programs_named(invocation)) return run_program(invocation, save_path, error);
  RunOptions options;
  const Analysis *analysis;
  if (!running_options(invocation, invocation->words.operands.items[0], &options, error) ||
      !running_analyse(invocation->arena, &options, &analysis, error))
    return false;
  if (save_path && !save(analysis->trace, save_path, error)) return false;

  SmallerCase smaller = smaller_find(&options, analysis->trace, NULL);
  if (arguments_flag(invocation, "json"))
    print_json(analysis, smaller);
  else
    print_report(invocation, analysis, smaller);
  return true;
}

const Command COMMAND_RUN = {
    .name = "run",
    .operands = "ALGO|FILE.cu",
    .least_operands = 1,
    .most_operands = 1,
    .joins_sources = true,
    .summary = "Run an algorithm or a CUDA program, and print its counters and faults",
    .example = "blelloch --input \"3 1 7 0 4 1 6 3\"",
    .places = IN_RUN,
    .run = run,
};
