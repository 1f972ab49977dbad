// A program's wrong result comes with its cause. The catalog's is sought here, for a dropped
// barrier.
#include "analysis/stages.h"
#include "analysis/why/inquiry.h"

static const Cause *cause_of_drop(AnalysisBuild *build, const Finding *wrong) {
  if (!build->trace->run.dropped_line || wrong->cell.buffer < 0) return NULL;
  Inquiry inquiry = {
      .arena = build->scratch,
      .wrong = flow_of(build->scratch, (Answer){.trace = build->trace, .cell = wrong->cell})};
  if (!misorder_find(&inquiry)) return NULL;
  inquiry.cause.message = arena_strdup(build->arena, inquiry.cause.message);
  return arena_copy(build->arena, &inquiry.cause, sizeof inquiry.cause);
}

static Finding as_finding(const AnalysisBuild *build, const Cause *cause) {
  const Analysis *analysis = build->analysis;
  Fault *fault = ARENA_NEW(build->arena, Fault);
  *fault = (Fault){.kind = FINDING_WRONG_RESULT,
                   .message = cause->message,
                   .launch = -1,
                   .cell = cause->cell,
                   .cause = *cause};
  fault->lines[0] = cause->lines[0];
  int step = cause->event ? analysis->event_steps[cause->event] : analysis->steps.count - 1;
  return (Finding){.kind = FINDING_WRONG_RESULT,
                   .message = cause->message,
                   .line = cause->lines[0].line,
                   .step = step,
                   .cell = cause->cell,
                   .event = cause->event,
                   .fault = fault,
                   .is_cause = true};
}

void stage_cause(AnalysisBuild *build) {
  Analysis *analysis = build->analysis;
  for (int i = 0; i < analysis->findings.count && !analysis->cause; i++) {
    const Finding *finding = &analysis->findings.items[i];
    if (finding->kind != FINDING_WRONG_RESULT) continue;
    if (finding->fault && finding->fault->cause.kind) analysis->cause = &finding->fault->cause;
    if (!build->trace->program && !build->trace->counts_only)
      analysis->cause = cause_of_drop(build, finding);
  }
  if (!analysis->cause || build->trace->counts_only) return;
  Analysis *explained = arena_copy(build->arena, analysis, sizeof *analysis);
  explained->findings = (FindingArray){0};
  for (int i = 0; i < analysis->findings.count; i++)
    ARRAY_PUSH(build->arena, explained->findings, analysis->findings.items[i]);
  ARRAY_PUSH(build->arena, explained->findings, as_finding(build, analysis->cause));
  analysis->explained = explained;
}
