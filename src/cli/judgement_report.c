#include "cli/judgement_report.h"

#include "base/text.h"
#include "base/utf8.h"
#include "cli/program_json.h"
#include "cli/program_report.h"
#include "cli/step_table.h"
#include "cli/terminal.h"
#include "cli/why_report.h"
#include "trace/source.h"

void judgement_report_findings(Arena *arena, const Judgement *judgement, SourceFile source) {
  if (judgement->analysis) {
    Analysis told = *judgement->analysis;
    told.findings = judgement->findings;
    program_report_findings(arena, &told);
    return;
  }
  for (int i = 0; i < judgement->findings.count; i++) {
    const Finding *finding = &judgement->findings.items[i];
    if (finding->line) terminal_print(STYLE_STRONG, "%s:%d: ", source.path, finding->line);
    terminal_print(STYLE_BAD, "%s", FINDING_NAMES[finding->kind]);
    printf("\n  ");
    terminal_print_wrapped(finding->message, 2);
    if (finding->line && source.text) {
      terminal_print(STYLE_FAINT, "%6d | ", finding->line);
      printf("%s\n", utf8_repaired(arena, source_line_text(arena, source.text, finding->line)));
    }
    printf("\n");
  }
}

static void print_limits(Arena *arena, const Judgement *judgement) {
  enum { NAME_WIDTH = 18 };
  if (!judgement->limits.count) return;
  terminal_print(STYLE_FAINT, "%-*s%9s%9s\n", NAME_WIDTH, "", "yours", "limit");
  for (int i = 0; i < judgement->limits.count; i++) {
    const LimitResult *result = &judgement->limits.items[i];
    terminal_print(result->measured > result->allowed ? STYLE_BAD : STYLE_PLAIN, "%-*s%9s%9s",
                   NAME_WIDTH, MEASURES[result->limit->measure].name,
                   text_grouped(arena, result->measured), text_grouped(arena, result->allowed));
    terminal_print(STYLE_FAINT, "   with %s\n", result->case_label);
  }
  printf("\n");
}

void judgement_report(Arena *arena, const Judgement *judgement, SourceFile source, bool full) {
  const char *printed = judgement->analysis ? judgement->analysis->trace->program->output : "";
  if (*printed) {
    terminal_print(STYLE_FAINT, "It printed, with %s:\n", judgement->case_label);
    printf("%s%s\n", printed, text_ends_with(printed, "\n") ? "" : "\n");
  }
  if (judgement->analysis && judgement->kind != JUDGED_PASSED) {
    terminal_print(STYLE_FAINT, "The smallest case that fails, in %s: %s\n",
                   trace_device_label(arena, judgement->analysis->trace), judgement->case_label);
    step_table_print(arena, judgement->analysis, (StepTableOptions){.full = full});
  }
  judgement_report_findings(arena, judgement, source);
  print_limits(arena, judgement);
  terminal_print(judgement->kind == JUDGED_PASSED ? STYLE_GOOD : STYLE_BAD, "%s\n",
                 judgement->headline);
  if (*judgement->checked) terminal_print_wrapped(judgement->checked, 0);
}

static void write_findings(JsonWriter *writer, const char *name, const Judgement *judgement,
                           FindingArray findings) {
  json_writer_begin_array(writer, name);
  for (int i = 0; i < findings.count; i++) {
    const Finding *finding = &findings.items[i];
    json_t *object = json_pack("{ss si so}", "kind", FINDING_NAMES[finding->kind], "line",
                               finding->line, "message", json_of_text(finding->message));
    if (finding->fault && judgement->analysis)
      program_json_add_lines(object, judgement->analysis->trace, finding->fault);
    else
      json_object_set_new(object, "lines",
                          finding->line ? json_pack("[i]", finding->line) : json_array());
    json_writer_item(writer, object);
  }
  json_writer_end_array(writer);
}

void judgement_json_write(JsonWriter *writer, const Judgement *judgement) {
  const Analysis *analysis = judgement->analysis;
  json_writer_member(writer, "passed", json_boolean(judgement->kind == JUDGED_PASSED));
  json_writer_member(writer, "status", json_string(JUDGED_NAMES[judgement->kind]));
  json_writer_member(writer, "verdict", json_of_text(judgement->headline));
  json_writer_member(writer, "checked", json_of_text(judgement->checked));
  json_writer_member(writer, "cases", json_integer(judgement->cases));
  json_writer_member(writer, "case", json_of_text(judgement->case_label));
  if (analysis && judgement->kind != JUDGED_PASSED) {
    const Trace *trace = analysis->trace;
    json_writer_member(writer, "input", json_of_numbers(&trace->input));
    json_writer_member(writer, "output", json_of_numbers(&trace->output));
    if (trace->expected.count)
      json_writer_member(writer, "expected", json_of_numbers(&trace->expected));
  }
  json_writer_begin_array(writer, "limits");
  for (int i = 0; i < judgement->limits.count; i++) {
    const LimitResult *result = &judgement->limits.items[i];
    json_writer_item(
        writer, json_pack("{ss sI sI so}", "name", MEASURES[result->limit->measure].name,
                          "measured", (json_int_t)result->measured, "allowed",
                          (json_int_t)result->allowed, "case", json_of_text(result->case_label)));
  }
  json_writer_end_array(writer);
  if (analysis) why_report_write(writer, analysis, NULL);
  write_findings(writer, "findings", judgement, judgement->findings);
  write_findings(writer, "warnings", judgement, analysis ? analysis->warnings : (FindingArray){0});
}
