#include "cli/run_report.h"

#include <stdio.h>
#include <string.h>

#include "base/integers.h"
#include "base/text.h"
#include "cli/terminal.h"
#include "cost/textbook.h"

enum { LABEL_WIDTH = 15 };

void run_report_heading(Arena *arena, const Trace *trace) {
  const RunDescription *run = &trace->run;
  terminal_print(STYLE_STRONG, "%s", run->title);
  if (!text_search(run->title, run->result)) printf(": %s", run->result);
  if (run->uses_op) printf(" with %s", OP_NAMES[run->op]);
  printf(", n = %s", text_grouped(arena, run->n));
  if (run->setting) printf(", %s", run->setting);
  if (run->type) printf(", %s", VALUE_TYPE_NAMES[run->type]);
  if (run->dropped_line) printf(", without the barrier on line %d", run->dropped_line);
  printf("\n%s", trace_device_label(arena, trace));
  if (run->schedule) printf(", on %s", trace_schedule_label(arena, trace));
  if (run->plain_runs)
    printf("\nThe unrecorded build was wrong in %s of %s runs.",
           text_grouped(arena, run->plain_wrong), text_grouped(arena, run->plain_runs));
  printf("\n\n");
}

typedef struct {
  const char *label;
  int64_t count;
  const char *remark;
} CounterLine;

static const char *textbook(Arena *arena, const Trace *trace, const char *formula, int64_t count) {
  const char *label = formula ? textbook_label(arena, trace, formula, count) : "";
  return *label ? arena_printf(arena, "textbook: %s", label) : NULL;
}

static const char *of_requests(Arena *arena, const MemoryCounters *memory) {
  if (memory->bank_ways < 2) return "no bank conflicts";
  return arena_printf(arena, "at worst; %s of %s shared requests conflict",
                      text_grouped(arena, memory->conflicted_requests),
                      text_grouped(arena, memory->shared_requests));
}

void run_report_counters(Arena *arena, const Analysis *analysis) {
  const Counters *counters = &analysis->counters;
  const RunDescription *run = &analysis->trace->run;
  const char *processors = run->processors ? text_grouped(arena, run->processors) : "unlimited";
  const MemoryCounters *memory = &analysis->memory;
  bool has_events = !analysis->trace->counts_only;
  const CounterLine lines[] = {
      {"work", counters->work, textbook(arena, analysis->trace, run->work_formula, counters->work)},
      {"span", counters->span, textbook(arena, analysis->trace, run->span_formula, counters->span)},
      {"steps on P", counters->steps_on_p, arena_printf(arena, "a model, with P = %s", processors)},
      {"barriers", counters->barriers, NULL},
      {"launches", counters->launches, NULL},
      {has_events ? "global reads" : NULL, counters->global_reads, NULL},
      {has_events ? "global writes" : NULL, counters->global_writes, NULL},
      {"peak bytes", counters->peak_bytes, NULL},
      {memory->shared_requests ? "bank ways" : NULL, memory->bank_ways, of_requests(arena, memory)},
      {has_events ? "sectors" : NULL, memory->sectors,
       arena_printf(arena, "of 32 bytes; %.1f a warp request", memory_sectors_a_request(memory))},
      {has_events ? "divergent" : NULL, memory->divergent_warps,
       "times that a warp diverged, summed over the steps"},
  };
  int width = 0;
  for (int i = 0; i < COUNT_OF(lines); i++)
    width = int_max(width, (int)strlen(text_grouped(arena, lines[i].count)));
  for (const CounterLine *line = lines; line < lines + COUNT_OF(lines); line++) {
    if (!line->label) continue;
    printf("%-*s%*s", LABEL_WIDTH, line->label, width, text_grouped(arena, line->count));
    if (line->remark) terminal_print(STYLE_FAINT, "   %s", line->remark);
    printf("\n");
  }
  printf("\n");
}

static void print_numbers(const char *label, const Numbers *numbers, const char *undefined,
                          bool full) {
  enum { SHOWN_AT_EACH_END = 8 };
  bool cut = !full && numbers->count > 4 * SHOWN_AT_EACH_END;
  printf("%-*s%s", LABEL_WIDTH - 1, label, numbers->count ? "" : " (empty)");
  for (int i = 0; i < numbers->count; i++) {
    if (cut && i == SHOWN_AT_EACH_END) {
      printf(" …");
      i = numbers->count - SHOWN_AT_EACH_END;
    }
    Value value = numbers->values[i];
    printf(" %s", value.type == VALUE_NONE ? undefined : value_text(value).text);
  }
  printf("\n");
}

void run_report_verdict(Arena *arena, const Analysis *analysis, bool full) {
  const Trace *trace = analysis->trace;
  if (!trace->counts_only)
    print_numbers("output", &trace->output, analysis_has_garbage(analysis) ? "?" : "·", full);
  if (!trace->counts_only && !analysis->correct)
    print_numbers("serial answer", &trace->expected, "·", full);
  if (trace->conclusion) terminal_print(STYLE_PLAIN, "%s\n", trace->conclusion);
  if (analysis->correct) {
    terminal_print(STYLE_GOOD, "The output is the serial answer.");
  } else {
    int first = trace_first_difference(trace);
    bool has_place = first >= 0 && trace->output.count > 1;
    terminal_print(STYLE_BAD, "The output differs from the serial answer%s.",
                   has_place ? arena_printf(arena, ", first at index %d", first) : "");
  }
  printf("\n");
}

void run_report_findings(Arena *arena, const FindingArray *findings) {
  for (int i = 0; i < findings->count; i++) {
    const Finding *finding = &findings->items[i];
    printf("\n");
    terminal_print(STYLE_BAD, "%s", FINDING_NAMES[finding->kind]);
    printf("%s\n  ", finding->line ? arena_printf(arena, ", line %d", finding->line) : "");
    terminal_print_wrapped(finding->message, 2);
  }
}
