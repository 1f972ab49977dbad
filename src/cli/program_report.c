#include "cli/program_report.h"

#include <string.h>

#include "analysis/describe.h"
#include "analysis/verdict.h"
#include "base/integers.h"
#include "base/text.h"
#include "base/utf8.h"
#include "cli/terminal.h"
#include "cli/why_report.h"
#include "trace/source.h"

enum { MOST_ROWS = 12, LONGEST_NAME = 40, LONGEST_QUOTE = 200 };
enum { KERNEL, LINE, GRID, BLOCK, CHECKED, GPU, COLUMN_COUNT };

// Launches of one kernel from one line with one shape, added up.
typedef struct {
  LaunchReport sum;
  int count;
} LaunchRow;

typedef ARRAY(LaunchRow) LaunchRows;

static bool are_alike(const LaunchReport *a, const LaunchReport *b) {
  return text_equal(a->kernel, b->kernel) && a->line.source == b->line.source &&
         a->line.line == b->line.line && memcmp(&a->grid, &b->grid, sizeof a->grid) == 0 &&
         memcmp(&a->block, &b->block, sizeof a->block) == 0;
}

static LaunchRows rows_of(Arena *arena, const ProgramRecord *program) {
  LaunchRows rows = {0};
  for (int i = 0; i < program->launches.count; i++) {
    const LaunchReport *report = &program->launches.items[i];
    int found = 0;
    while (found < rows.count && !are_alike(&rows.items[found].sum, report)) found++;
    if (found == rows.count) {
      ARRAY_PUSH(arena, rows, (LaunchRow){*report, 1});
      continue;
    }
    LaunchRow *row = &rows.items[found];
    row->count++;
    row->sum.blocks_checked += report->blocks_checked;
    row->sum.ran_on_gpu |= report->ran_on_gpu;
    row->sum.gpu_seconds += report->gpu_seconds;
    row->sum.gpu_differences += report->gpu_differences;
  }
  return rows;
}

static const char *size_text(Arena *arena, Dim3 size) {
  if (size.z > 1) return arena_printf(arena, "%u × %u × %u", size.x, size.y, size.z);
  return size.y > 1 ? arena_printf(arena, "%u × %u", size.x, size.y) : text_grouped(arena, size.x);
}

static void fill_cells(Arena *arena, const Trace *trace, const LaunchRow *row, const char **cells) {
  const LaunchReport *sum = &row->sum;
  const char *name = sum->kernel;
  if (strlen(name) > LONGEST_NAME && strchr(name, '<'))
    name = arena_printf(arena, "%.*s<…>", (int)strcspn(name, "<"), name);
  cells[KERNEL] = row->count > 1 ? arena_printf(arena, "%s, %d times", name, row->count) : name;
  cells[LINE] = sum->line.line ? describe_line(arena, trace, sum->line) + strlen("line ") : "";
  cells[GRID] = size_text(arena, sum->grid);
  cells[BLOCK] = size_text(arena, sum->block);
  cells[CHECKED] = sum->is_library
                       ? "none: a library's"
                       : arena_printf(arena, "%s of %s", text_grouped(arena, sum->blocks_checked),
                                      text_grouped(arena, row->count * dim3_count(sum->grid)));
  cells[GPU] = sum->ran_on_gpu ? arena_printf(arena, "%.3g ms", 1000 * sum->gpu_seconds) : "";
  if (sum->gpu_differences)
    cells[GPU] = arena_printf(arena, "%s; %s differ%s", cells[GPU],
                              text_count(arena, sum->gpu_differences, "cell"),
                              sum->gpu_differences == 1 ? "s" : "");
}

static void print_launches(Arena *arena, const Trace *trace) {
  LaunchRows rows = rows_of(arena, trace->program);
  const char *cells[MOST_ROWS + 1][COLUMN_COUNT] = {
      {"kernel", "line", "grid", "block", "blocks checked", ""}};
  int shown = int_min(rows.count, MOST_ROWS), widths[COLUMN_COUNT] = {0};
  int64_t listed = 0;
  for (int row = 0; row < shown; row++) {
    fill_cells(arena, trace, &rows.items[row], cells[row + 1]);
    if (rows.items[row].sum.ran_on_gpu) cells[0][GPU] = "on the GPU";
    listed += rows.items[row].count;
  }
  for (int row = 0; row <= shown; row++)
    for (int i = 0; i < COLUMN_COUNT; i++)
      widths[i] = int_max(widths[i], terminal_width_of(cells[row][i]));
  for (int row = 0; shown && row <= shown; row++) {
    int last = *cells[row][GPU] ? GPU : CHECKED;
    for (int i = 0; i <= last; i++)
      terminal_print_padded(row ? STYLE_PLAIN : STYLE_FAINT, cells[row][i],
                            i < last ? widths[i] + 3 : 0);
    terminal_print(STYLE_PLAIN, "\n");
  }
  if (listed < trace->program->launch_count)
    terminal_print(STYLE_FAINT, "… and %s more\n",
                   text_grouped(arena, trace->program->launch_count - listed));
}

void program_report_launches(Arena *arena, const Analysis *analysis) {
  const Trace *trace = analysis->trace;
  const Counters *counters = &analysis->counters;
  terminal_print(STYLE_STRONG, "%s", trace->run.title);
  if (trace_is_whole_program(trace) && trace->run.setting)
    terminal_print(STYLE_STRONG, " with %s", trace->run.setting);
  terminal_print(STYLE_PLAIN, ": %s", trace_device_label(arena, trace));
  if (trace->run.schedule)
    terminal_print(STYLE_PLAIN, ", on %s", trace_schedule_label(arena, trace));
  if (trace->run.dropped_line)
    terminal_print(STYLE_PLAIN, ", without the barrier on line %d", trace->run.dropped_line);
  if (trace->program->compiler)
    terminal_print(STYLE_PLAIN, ", compiled by %s", trace->program->compiler);
  terminal_print(STYLE_PLAIN, "\n\n");
  if (!counters->launches) return;
  print_launches(arena, trace);
  terminal_print(
      STYLE_PLAIN, "\nwork %s · span %s · barriers %s · global reads %s · global writes %s",
      text_grouped(arena, counters->work), text_grouped(arena, counters->span),
      text_grouped(arena, counters->barriers), text_grouped(arena, counters->global_reads),
      text_grouped(arena, counters->global_writes));
  if (trace->run.processors)
    terminal_print(STYLE_PLAIN, " · steps on P %s", text_grouped(arena, counters->steps_on_p));
  terminal_print(STYLE_PLAIN, "\n\n");
}

static void quote_lines(Arena *arena, const Trace *trace, const Fault *fault) {
  SourceLine lines[FAULT_MOST_LINES];
  for (int i = 0, count = fault_sorted_lines(fault, lines); i < count; i++) {
    const SourceFile *source = &trace->sources.items[lines[i].source];
    if (lines[i].source != (i ? lines[i - 1] : fault->lines[0]).source)
      terminal_print(STYLE_FAINT, "  in %s:\n", source->path);
    const char *text = source_line_text(arena, source->text, lines[i].line);
    terminal_print(STYLE_FAINT, "%6d | ", lines[i].line);
    if (strlen(text) > LONGEST_QUOTE)
      text = arena_printf(arena, "%.*s…", utf8_start(text, LONGEST_QUOTE), text);
    terminal_print(STYLE_PLAIN, "%s\n", text);
  }
}

// "scan.cu:12: race", which editors can follow.
static void print_finding(Arena *arena, const Trace *trace, const Finding *finding,
                          bool is_warning) {
  SourceLine line = finding->fault ? finding->fault->lines[0] : (SourceLine){0, finding->line};
  if (line.line)
    terminal_print(STYLE_STRONG, "%s:%d: ", trace->sources.items[line.source].path, line.line);
  terminal_print(is_warning ? STYLE_UNSURE : STYLE_BAD, "%s%s", is_warning ? "warning: " : "",
                 FINDING_NAMES[finding->kind]);
  terminal_print(STYLE_PLAIN, "\n  ");
  terminal_print_wrapped(finding->message, 2);
  if (finding->fault) quote_lines(arena, trace, finding->fault);
  terminal_print(STYLE_PLAIN, "\n");
}

void program_report_findings(Arena *arena, const Analysis *analysis) {
  for (int i = 0; i < analysis->findings.count; i++)
    print_finding(arena, analysis->trace, &analysis->findings.items[i], false);
  why_report_print(arena, analysis);
  if (analysis->cause) terminal_print(STYLE_PLAIN, "\n");
  for (int i = 0; i < analysis->warnings.count; i++)
    print_finding(arena, analysis->trace, &analysis->warnings.items[i], true);
}

void program_report_verdict(Arena *arena, const Trace *trace, bool has_reference) {
  static const Style STYLES[] = {
      [OUTCOME_CLEAN] = STYLE_GOOD, [OUTCOME_UNSURE] = STYLE_UNSURE, [OUTCOME_FAULTY] = STYLE_BAD};
  ProgramVerdict verdict = verdict_of(arena, trace);
  terminal_print(STYLES[verdict.outcome], "%s", verdict.headline);
  terminal_print(STYLE_PLAIN, "\n");
  if (*verdict.coverage) terminal_print_wrapped(verdict.coverage, 0);
  if (!has_reference && verdict.outcome != OUTCOME_FAULTY && trace->program->launch_count)
    terminal_print_wrapped(
        "The answer was not checked. With --reference GOOD.cu, it is compared with that program's.",
        0);
  if (*verdict.device) terminal_print_wrapped(verdict.device, 0);
  for (int i = 0; i < trace->program->notes.count; i++)
    terminal_print_wrapped(trace->program->notes.items[i], 0);
}
