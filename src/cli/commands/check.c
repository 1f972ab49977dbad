#include "check/check.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "base/utf8.h"
#include "cli/arguments.h"
#include "cli/foreground.h"
#include "cli/program_report.h"
#include "cli/run_json.h"
#include "cli/run_report.h"
#include "cli/running.h"
#include "cli/step_table.h"
#include "cli/terminal.h"
#include "cli/why_report.h"
#include "cli/window.h"
#include "trace/saved_run.h"

enum { EXIT_FAULT = 1, MOST_QUOTED_BYTES = 1 << 20 };

// "  12 | s[t] += s[t - d];", or "" if the text has no such line.
static const char *quoted_line(Arena *arena, const char *text, int line) {
  for (int i = 1; i < line && text; i++) text = strchr(text, '\n') ? strchr(text, '\n') + 1 : NULL;
  if (!text || line < 1) return "";
  text += strspn(text, " \t");
  return utf8_repaired(arena,
                       arena_printf(arena, "%5d | %.*s", line, (int)strcspn(text, "\r\n"), text));
}

static bool quote_fault(Invocation *invocation, const char *path, Error *error) {
  FileContents contents;
  bool in_file = error->line && text_equal(error->file, path);
  if (!in_file || !file_read(invocation->arena, path, MOST_QUOTED_BYTES, &contents, &(Error){0}))
    return false;
  return error_set(error, error->kind, "%s\n%s", arena_strdup(invocation->arena, error->message),
                   quoted_line(invocation->arena, contents.bytes, error->line));
}

static void print_findings(Arena *arena, const Analysis *analysis) {
  for (int i = 0; i < analysis->findings.count; i++) {
    Finding *finding = &analysis->findings.items[i];
    run_report_findings(arena, &(FindingArray){finding, 1, 1});
    SourceLine lines[FAULT_MOST_LINES];
    for (int k = 0, count = finding->fault ? fault_sorted_lines(finding->fault, lines) : 0;
         k < count; k++)
      terminal_print(
          STYLE_FAINT, "%s\n",
          quoted_line(arena, analysis->trace->sources.items[lines[k].source].text, lines[k].line));
  }
  if (analysis->cause) printf("\n");
  why_report_print(arena, analysis);
}

static void print_costs(Arena *arena, const CheckReport *report) {
  enum { TITLE_WIDTH = 34 };
  if (!report->costs.count) return;
  printf("\n%-*s%9s%7s\n", TITLE_WIDTH,
         arena_printf(arena, "measured at n = %s", text_grouped(arena, report->costs_n)), "work",
         "span");
  for (const CheckCost *cost = report->costs.items;
       cost < report->costs.items + report->costs.count; cost++) {
    terminal_print_padded(cost == report->costs.items ? STYLE_STRONG : STYLE_PLAIN, cost->title,
                          TITLE_WIDTH);
    printf("%9s%7s\n", text_grouped(arena, cost->work), text_grouped(arena, cost->span));
  }
}

static void print_report(const Invocation *invocation, const CheckReport *report) {
  Arena *arena = invocation->arena;
  const Analysis *analysis = report->analysis;
  const Trace *trace = analysis->trace;
  bool fails = analysis->findings.count > 0, full = arguments_flag(invocation, "full") != NULL;
  terminal_print(STYLE_STRONG, "%s", report->call);
  if (trace->run.uses_op) printf(": %s with %s", trace->run.result, OP_NAMES[trace->run.op]);
  if (trace->run.dropped_line) printf(", without the barrier on line %d", trace->run.dropped_line);
  printf("\n%s", trace_device_label(arena, trace));
  if (trace->run.schedule) printf(", on %s", trace_schedule_label(arena, trace));
  printf("\n\n");
  bool is_shown = !report->is_program && report->failing_n == trace->run.n;
  if (is_shown || full) step_table_print(arena, analysis, (StepTableOptions){.full = full});
  if ((report->lacks_kind || report->is_program) && !fails)
    terminal_print_wrapped(check_verdict(arena, report), 0);
  else
    terminal_print(fails ? STYLE_BAD : STYLE_GOOD, "%s\n", check_verdict(arena, report));
  if (is_shown && trace->run.uses_op && trace->output.count)
    run_report_verdict(arena, analysis, full);
  if (report->is_program) {
    if (fails || analysis->warnings.count) printf("\n");
    program_report_findings(arena, analysis);
  } else {
    print_findings(arena, analysis);
  }
  why_report_print_smaller(arena, report->smaller);
  print_costs(arena, report);
  for (int i = 0; i < report->notes.count; i++) {
    printf("\n");
    terminal_print_wrapped(report->notes.items[i], 0);
  }
}

static json_t *report_json(Arena *arena, const CheckOptions *options, const CheckReport *report) {
  json_t *costs = json_array(), *notes = json_array();
  for (const CheckCost *cost = report->costs.items;
       cost && cost < report->costs.items + report->costs.count; cost++)
    json_array_append_new(
        costs, json_pack("{so si sI sI}", "title", json_of_text(cost->title), "n", report->costs_n,
                         "work", (json_int_t)cost->work, "span", (json_int_t)cost->span));
  for (int i = 0; i < report->notes.count; i++)
    json_array_append_new(notes, json_of_text(report->notes.items[i]));
  return json_pack("{so ss so sb so si si so so}", "file", json_of_text(options->path), "as",
                   CHECK_KIND_NAMES[report->kind], "call", json_of_text(report->call), "passed",
                   report->analysis->findings.count == 0, "verdict",
                   json_of_text(check_verdict(arena, report)), "inputs", report->inputs,
                   "largest_n", report->largest_n, "costs", costs, "notes", notes);
}

static void print_refusal_json(const CheckOptions *options, const Error *error) {
  JsonWriter writer = {.stream = stdout};
  json_writer_member(&writer, "format", json_integer(1));
  json_writer_member(&writer, "findings",
                     json_pack("[{ss si so}]", "kind", FINDING_NAMES[FINDING_COMPILE_ERROR], "line",
                               error->line, "message", json_of_text(error_cause(error))));
  json_writer_member(&writer, "check",
                     json_pack("{so sb ss}", "file", json_of_text(options->path), "passed", false,
                               "verdict", "The file does not compile."));
  json_writer_end(&writer);
}

// A fault in the file is shown in the window, where it can be mended; a wrong name is not.
static bool show(Invocation *invocation, const CheckOptions *options, Error *error) {
  static const char *const WINDOWLESS[] = {"json", "full", "save"};
  for (int i = 0; i < COUNT_OF(WINDOWLESS); i++)
    if (arguments_flag(invocation, WINDOWLESS[i]))
      return error_set(error, ERROR_INPUT, "give --show or --%s, not both", WINDOWLESS[i]);
  if (text_equal(options->path, "-"))
    return error_set(error, ERROR_INPUT, "--show watches a file, so it cannot read standard input");
  AppStart start = {.screen = "kernel", .runs[0].backend = options->run.backend, .check = *options};
  FileContents contents;
  return file_read(invocation->arena, options->path, MOST_QUOTED_BYTES, &contents, error) &&
         window_open(invocation, start, error);
}

static bool check(Invocation *invocation, Error *error) {
  CheckOptions options = {.path = invocation->words.operands.items[0]};
  if (!running_read(invocation, OPTIONS(&options), &options.run, false, error)) return false;
  if (arguments_flag(invocation, "show")) return show(invocation, &options, error);

  CheckReport report;
  const char *save_path = arguments_flag(invocation, "save");
  bool checked =
      check_file(invocation->arena, &options, foreground_begin("checking"), &report, error) &&
      (!save_path || saved_run_write(report.analysis->trace, save_path, error));
  foreground_end();
  if (!checked && report.failed_to_compile && arguments_flag(invocation, "json"))
    print_refusal_json(&options, error);
  if (!checked) return quote_fault(invocation, options.path, error);
  running_tell_backend(options.run.backend);
  invocation->status = report.analysis->findings.count ? EXIT_FAULT : 0;

  if (!arguments_flag(invocation, "json")) {
    print_report(invocation, &report);
    return true;
  }
  JsonWriter writer = {.stream = stdout};
  run_json_write(&writer, report.analysis);
  why_report_write_smaller(&writer, report.smaller);
  json_writer_member(&writer, "check", report_json(invocation->arena, &options, &report));
  json_writer_end(&writer);
  return true;
}

const Command COMMAND_CHECK = {
    .name = "check",
    .operands = "FILE.cu",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Run your own kernel on awkward inputs and find its faults",
    .example = "my_scan.cu --as scan-inclusive",
    .places = IN_CHECK,
    .run = check,
};
