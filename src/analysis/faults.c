// Faults that one barrier or one access shows by itself, and what all the searches share.
#include "analysis/faults.h"

#include <limits.h>

#include "analysis/describe.h"
#include "base/integers.h"
#include "base/text.h"

const Launch *faults_launch_of(const Trace *trace, int event) {
  const Launch *launch = trace->launches.items;
  while (event >= launch->first_event + launch->event_count) launch++;
  return launch;
}

const char *faults_thread_of(const FaultSearch *search, int event) {
  const Trace *trace = search->build->trace;
  return describe_thread(search->build->scratch, faults_launch_of(trace, event),
                         (int)trace->events.items[event].thread);
}

Finding faults_finding_at(const FaultSearch *search, FindingKind kind, int event) {
  const Event *at = &search->build->trace->events.items[event];
  return (Finding){.kind = kind,
                   .line = at->line,
                   .step = search->build->analysis->event_steps[event],
                   .cell = event_is_access(at) ? (Cell){at->buffer, at->index} : NO_CELL,
                   .event = event};
}

bool faults_told(const FaultSearch *search, FindingKind kind, int event) {
  const Trace *trace = search->build->trace;
  const FindingArray *findings = &search->build->analysis->findings;
  for (int i = 0; i < findings->count; i++) {
    const Finding *finding = &findings->items[i];
    if (finding->kind == kind && finding->line == trace->events.items[event].line &&
        faults_launch_of(trace, finding->event)->source == faults_launch_of(trace, event)->source)
      return true;
  }
  return false;
}

int faults_step_before(const AnalysisBuild *build, const Launch *launch, const Barrier *barrier) {
  int step = 0;
  for (int id = launch->first_event; id < launch->first_event + launch->event_count; id++) {
    const Event *event = &build->trace->events.items[id];
    if ((int)event->thread / launch->threads == barrier->block &&
        (int)event->interval <= barrier->ordinal)
      step = int_max(step, build->analysis->event_steps[id]);
  }
  return step;
}

static void tell_divergence(AnalysisBuild *build, const Launch *launch, const Barrier *barrier) {
  Finding finding = {.kind = FINDING_BARRIER_DIVERGENCE, .line = barrier->line, .cell = NO_CELL};
  // The earlier of two barriers is the one that some threads went round.
  if (barrier->other_line) {
    finding.line = int_min(barrier->line, barrier->other_line);
    finding.other_line = int_max(barrier->line, barrier->other_line);
  }
  FindingArray *findings = &build->analysis->findings;
  for (int i = 0; i < findings->count; i++)
    if (findings->items[i].line == finding.line) return;

  finding.step = faults_step_before(build, launch, barrier);
  const char *block =
      launch->blocks > 1 ? arena_printf(build->scratch, "block %d", barrier->block) : "the block";
  const char *what =
      finding.other_line
          ? arena_printf(build->scratch,
                         "Some threads of %s wait at the __syncthreads() on line %d while others "
                         "wait at the one on line %d",
                         block, finding.line, finding.other_line)
          : arena_printf(build->scratch,
                         "Only %d of the %d threads of %s reach%s the __syncthreads() on line %d",
                         barrier->arrived, launch->threads, block,
                         barrier->arrived == 1 ? "es" : "", finding.line);
  finding.message = arena_printf(
      build->arena, "%s, in step %d; all the threads of a block must reach the same barrier.", what,
      finding.step);
  ARRAY_PUSH(build->arena, *findings, finding);
}

void faults_find_barrier_divergence(FaultSearch *search) {
  const Trace *trace = search->build->trace;
  for (int index = 0; index < trace->launches.count; index++) {
    const Launch *launch = &trace->launches.items[index];
    search->diverged_at[index] = INT_MAX;
    for (int i = launch->first_barrier; i < launch->first_barrier + launch->barrier_count; i++) {
      const Barrier *barrier = &trace->barriers.items[i];
      if (!barrier->other_line && barrier->arrived >= launch->threads - barrier->returned) continue;
      search->diverged_at[index] = barrier->ordinal;
      tell_divergence(search->build, launch, barrier);
      break;
    }
  }
}

// An array that is too small is overrun on every line that uses it.
static bool overrun_told(const FaultSearch *search, const Event *event) {
  const Trace *trace = search->build->trace;
  const FindingArray *findings = &search->build->analysis->findings;
  for (int i = 0; i < findings->count; i++) {
    const Event *told = &trace->events.items[findings->items[i].event];
    if (findings->items[i].kind == FINDING_OUT_OF_BOUNDS && told->buffer == event->buffer &&
        (told->index < 0) == (event->index < 0))
      return true;
  }
  return false;
}

void faults_find_out_of_bounds(FaultSearch *search) {
  AnalysisBuild *build = search->build;
  const Trace *trace = build->trace;
  for (int id = 1; id < trace->events.count; id++) {
    const Event *event = &trace->events.items[id];
    if (!event_is_access(event) || !(event->flags & EVENT_OUT_OF_BOUNDS) ||
        overrun_told(search, event) || faults_told(search, FINDING_OUT_OF_BOUNDS, id))
      continue;
    const Buffer *buffer = &trace->buffers.items[event->buffer];
    int length = buffer->block_length ? buffer->block_length : buffer->length;
    int block = (int)event->thread / faults_launch_of(trace, id)->threads;
    Finding finding = faults_finding_at(search, FINDING_OUT_OF_BOUNDS, id);
    finding.cell.index = block * buffer->block_length + int_clamp(event->index, 0, length - 1);
    finding.message = arena_printf(
        build->arena, "%s %s %s[%d] on line %d, in step %d, but %s %s.",
        text_capitalized(build->scratch, faults_thread_of(search, id)),
        event->kind == EVENT_LOAD ? "reads" : "writes", buffer->name, event->index, event->line,
        finding.step, buffer->name,
        event->index < 0 ? "begins at index 0"
                         : arena_printf(build->scratch, length ? "has only %s" : "has %s",
                                        text_count(build->scratch, length, "cell")));
    ARRAY_PUSH(build->arena, build->analysis->findings, finding);
  }
}
