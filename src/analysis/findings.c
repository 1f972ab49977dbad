// Gathers the findings: the kernel's faults, then what they or the input led to, which is colliding
// writes, wrapped integers and a wrong answer.
#include "analysis/describe.h"
#include "analysis/faults.h"
#include "base/text.h"

bool findings_have(const FindingArray *findings, FindingKind kind) {
  for (int i = 0; i < findings->count; i++)
    if (findings->items[i].kind == kind) return true;
  return false;
}

static bool is_scattered(const Analysis *analysis, const Write *write) {
  return write->source_count > 0 &&
         analysis->sources.items[write->first_source + write->source_count - 1].kind ==
             ARROW_ADDRESS;
}

static void find_collision(FaultSearch *search) {
  AnalysisBuild *build = search->build;
  Analysis *analysis = build->analysis;
  Arena *arena = build->scratch;
  const Write *first = NULL;
  int cells = 0;
  for (int i = 1; i < analysis->writes.count; i++) {
    const Write *winner = &analysis->writes.items[i];
    if (!winner->collided || winner->lost || !is_scattered(analysis, winner)) continue;
    if (cells++ == 0) first = winner;
  }
  if (!first || faults_told(search, FINDING_RACE, first->event)) return;

  const Write *loser = first - 1;
  const Launch *launch = &build->trace->launches.items[analysis->steps.items[first->step].launch];
  const char *outcome =
      value_equal(first->value, loser->value)
          ? arena_printf(arena, "Here both store %s.", value_text(first->value).text)
          : arena_printf(arena, "Here %s stayed and %s was lost, but either could win.",
                         value_text(first->value).text, value_text(loser->value).text);
  const char *message = arena_printf(
      build->arena, "%s and %s both write %s, in step %d on line %d. %s%s",
      text_capitalized(
          arena, describe_thread(arena, launch, loser->block * launch->threads + loser->thread)),
      describe_thread(arena, launch, first->block * launch->threads + first->thread),
      describe_cell(arena, build->trace, first->cell), first->step, first->line, outcome,
      cells > 1 ? arena_printf(arena, " The same happens in %s.",
                               text_count(arena, cells - 1, "more cell"))
                : "");
  Finding finding = faults_finding_at(search, FINDING_SCATTER_COLLISION, first->event);
  finding.message = message;
  finding.other_event = loser->event;
  ARRAY_PUSH(build->arena, analysis->findings, finding);
}

static void find_overflow(AnalysisBuild *build) {
  const Trace *trace = build->trace;
  if (!trace->wrapped_line || findings_have(&build->analysis->findings, FINDING_OVERFLOW)) return;
  Finding finding = {
      .kind = FINDING_OVERFLOW, .line = trace->wrapped_line, .step = -1, .cell = NO_CELL};
  const char *what = "A result";
  for (int id = 1; id < trace->events.count && finding.step < 0; id++) {
    const Event *event = &trace->events.items[id];
    if (!(event->flags & EVENT_WRAPPED)) continue;
    finding.line = event->line;
    finding.event = id;
    finding.step = build->analysis->event_steps[id];
    what = arena_printf(build->scratch, "In step %d, %s %s %s", finding.step,
                        value_text(value_of_event(&trace->events.items[event->a])).text,
                        op_symbol(event->op) ? op_symbol(event->op) : OP_NAMES[event->op],
                        value_text(value_of_event(&trace->events.items[event->b])).text);
  }
  finding.message = arena_printf(
      build->arena, "%s on line %d does not fit in a 32-bit integer, and wrapped around.", what,
      finding.line);
  ARRAY_PUSH(build->arena, build->analysis->findings, finding);
}

static const char *why_wrong(const Analysis *analysis) {
  const RunDescription *run = &analysis->trace->run;
  if (run->dropped_line)
    return " A barrier was dropped, so threads used cells that were not ready.";
  if (findings_have(&analysis->findings, FINDING_SCATTER_COLLISION))
    return " In a loop the last of two colliding writes wins; among threads, any can.";
  // Faults come first, and one is reason enough.
  if (analysis->findings.count && analysis->findings.items[0].kind != FINDING_OVERFLOW) return "";
  if (run->uses_op && run->op == OP_SUB)
    return " Subtraction is not associative and has no identity: (a − b) − c is not a − (b − c), "
           "and 0 − a is not a.";
  if (run->uses_op && run->op == OP_LAST && run->reorders_operands)
    return " This algorithm combines operands out of their order, and last is not commutative.";
  if (run->type == VALUE_F32 && (run->op == OP_ADD || run->op == OP_MUL))
    return " Floats are rounded after each operation, so grouping them differently changes the "
           "result.";
  return "";
}

static const char *value_or_nothing(Arena *arena, const Numbers *numbers, int index) {
  if (index >= numbers->count) return "nothing";
  if (numbers->values[index].type == VALUE_NONE) return "undefined";
  return arena_strdup(arena, value_text(numbers->values[index]).text);
}

static void find_wrong_result(AnalysisBuild *build) {
  const Trace *trace = build->trace;
  Analysis *analysis = build->analysis;
  for (int i = 0; i < analysis->findings.count; i++)
    if (FINDING_TRAITS[analysis->findings.items[i].kind].effects & FINDING_STOPS_RUN) {
      analysis->correct = false;
      return;
    }
  int index = trace_first_difference(trace);
  if (index < 0 || trace_is_whole_program(trace) ||
      findings_have(&analysis->findings, FINDING_WRONG_RESULT))
    return;
  Finding finding = {.kind = FINDING_WRONG_RESULT, .step = -1, .cell = NO_CELL};
  for (int buffer = 0; buffer < trace->buffers.count; buffer++) {
    if (trace->buffers.items[buffer].role != ROLE_OUTPUT) continue;
    int write = analysis_write_at(analysis, (Cell){buffer, index}, analysis->steps.count - 1);
    if (write < 0) continue;
    finding.cell = analysis->writes.items[write].cell;
    finding.step = analysis->writes.items[write].step;
    finding.line = analysis->writes.items[write].line;
  }
  const char *where =
      trace->expected.count == 1 ? "The result" : arena_printf(build->scratch, "Output %d", index);
  finding.message =
      arena_printf(build->arena, "%s is %s, where a serial loop gives %s.%s", where,
                   value_or_nothing(build->scratch, &trace->output, index),
                   value_or_nothing(build->scratch, &trace->expected, index), why_wrong(analysis));
  ARRAY_PUSH(build->arena, analysis->findings, finding);
}

static void find_faults(AnalysisBuild *build) {
  const Trace *trace = build->trace;
  FaultSearch search = {build, ARENA_ARRAY(build->scratch, int, trace->launches.count),
                        ARENA_ARRAY(build->scratch, bool, trace->events.count)};
  faults_find_barrier_divergence(&search);
  faults_find_out_of_bounds(&search);
  faults_find_races(&search);
  faults_find_undefined_values(&search);
  find_collision(&search);
}

// What the unrecorded build did goes with the first fault, which is the one that it tests.
static void add_plain_runs(AnalysisBuild *build) {
  const RunDescription *run = &build->trace->run;
  if (!run->plain_runs || !build->analysis->findings.count) return;
  Finding *first = &build->analysis->findings.items[0];
  first->message =
      arena_printf(build->arena, "%s Unrecorded, the kernel was wrong in %s of %s runs on the GPU.",
                   first->message, text_grouped(build->scratch, run->plain_wrong),
                   text_grouped(build->scratch, run->plain_runs));
}

// What such a run did before it was stopped has no other faults worth telling.
static void tell_interruption(AnalysisBuild *build) {
  const Interruption *interruption = &build->trace->interruption;
  int kind = text_find_name(interruption->kind, FINDING_NAMES, FINDING_KIND_COUNT);
  ARRAY_PUSH(build->arena, build->analysis->findings,
             (Finding){.kind = kind < 0 ? FINDING_CRASH : (FindingKind)kind,
                       .message = interruption->message,
                       .line = interruption->line,
                       .step = build->analysis->steps.count - 1,
                       .cell = NO_CELL});
}

void stage_findings(AnalysisBuild *build) {
  if (build->trace->interruption.kind) {
    tell_interruption(build);
    return;
  }
  if (build->trace->program) program_findings_add(build);
  if (!build->trace->program && !build->trace->counts_only) find_faults(build);
  if (!trace_is_whole_program(build->trace)) find_overflow(build);
  find_wrong_result(build);
  add_plain_runs(build);
}
