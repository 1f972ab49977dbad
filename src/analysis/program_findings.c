// A program's faults were found as it ran, in more than is drawn. Here they only get their steps.
#include "analysis/faults.h"
#include "base/integers.h"

static int last_step_of(const Analysis *analysis, int launch) {
  int step = analysis->steps.count - 1;
  while (step > 0 && analysis->steps.items[step].launch > launch) step--;
  return step;
}

static bool names_line(const Fault *fault, int line) {
  for (int i = 0; i < FAULT_MOST_LINES; i++)
    if (line && fault->lines[i].line == line) return true;
  return false;
}

static int step_of_divergence(const AnalysisBuild *build, const Fault *fault) {
  const Launch *launch = &build->trace->launches.items[fault->launch];
  for (int i = launch->first_barrier; i < launch->first_barrier + launch->barrier_count; i++) {
    const Barrier *barrier = &build->trace->barriers.items[i];
    bool is_split = barrier->other_line || barrier->arrived < launch->threads - barrier->returned;
    if (is_split && names_line(fault, barrier->line))
      return int_max(faults_step_before(build, launch, barrier),
                     last_step_of(build->analysis, fault->launch - 1));
  }
  return last_step_of(build->analysis, fault->launch);
}

static void place(const AnalysisBuild *build, const Fault *fault, Finding *finding) {
  const Analysis *analysis = build->analysis;
  const Event *event = &build->trace->events.items[fault->event];
  finding->cell = fault->cell;
  if (fault->event) {
    finding->event = fault->event;
    finding->step = analysis->event_steps[fault->event];
    if (fault->cell.buffer < 0 && event_is_access(event) && !(event->flags & EVENT_OUT_OF_BOUNDS))
      finding->cell = (Cell){event->buffer, event->index};
    if (fault->other_event && event_is_access(event) &&
        event_is_access(&build->trace->events.items[fault->other_event])) {
      finding->other_event = fault->other_event;
      finding->step = int_max(finding->step, analysis->event_steps[fault->other_event]);
    }
  } else if (fault->launch >= 0) {
    finding->step = fault->kind == FINDING_BARRIER_DIVERGENCE
                        ? step_of_divergence(build, fault)
                        : last_step_of(analysis, fault->launch);
  } else if (fault->cell.buffer >= 0) {
    int write = analysis_write_at(analysis, fault->cell, analysis->steps.count - 1);
    finding->step = write < 0 ? analysis->steps.count - 1 : analysis->writes.items[write].step;
  } else if (fault->kind == FINDING_API_ERROR) {
    finding->step = 0;
  }
}

void program_findings_add(AnalysisBuild *build) {
  const ProgramRecord *program = build->trace->program;
  for (int i = 0; i < program->faults.count; i++) {
    const Fault *fault = &program->faults.items[i];
    Finding finding = {.kind = fault->kind,
                       .message = fault->message,
                       .line = fault->lines[0].line,
                       .step = -1,
                       .cell = NO_CELL,
                       .fault = fault};
    if (fault->lines[1].source == fault->lines[0].source && fault->lines[1].line != finding.line)
      finding.other_line = fault->lines[1].line;
    if (!build->trace->counts_only) place(build, fault, &finding);
    FindingArray *list =
        fault->is_warning ? &build->analysis->warnings : &build->analysis->findings;
    ARRAY_PUSH(build->arena, *list, finding);
  }
}
