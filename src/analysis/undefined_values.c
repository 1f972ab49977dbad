// An unwritten cell, a variable that was never set and a lane that takes no part all give a value
// with no type, and so does whatever is computed from one. Correct kernels make such values in
// threads whose results are dropped, so one is a fault only when it reaches global memory, a
// condition or an index. The finding is at the place where it began.
#include "analysis/describe.h"
#include "analysis/faults.h"
#include "base/text.h"

enum { EXPLAINED = -1 };  // In place of an origin: another finding covers it.

static int origin_of(const FaultSearch *search, const int *origins, int id) {
  const Event *events = search->build->trace->events.items, *event = &events[id];
  if (event->kind == EVENT_WARP) return event->flags & EVENT_INACTIVE_LANE ? id : 0;
  if (event->kind == EVENT_PHASE || event->type != VALUE_NONE) return 0;
  if ((event->flags & EVENT_OUT_OF_BOUNDS) || (event->kind == EVENT_LOAD && search->raced[id]))
    return EXPLAINED;
  uint32_t operand =
      event->kind == EVENT_OP && event->a && !origins[event->a] ? event->b : event->a;
  return operand ? origins[operand] : id;
}

static bool matters(const Trace *trace, const Event *event) {
  // A shuffled plain number cannot be followed.
  if (event->kind == EVENT_WARP) return event->type != VALUE_NONE;
  if (event->kind == EVENT_STORE) return trace->buffers.items[event->buffer].space == SPACE_GLOBAL;
  return event->kind == EVENT_TEST || event->kind == EVENT_ADDRESS;
}

static const char *consequence(const AnalysisBuild *build, const Event *use) {
  Arena *arena = build->scratch;
  if (use->kind == EVENT_WARP) return "";
  if (use->kind == EVENT_STORE)
    return arena_printf(arena, ", and the garbage reaches %s",
                        describe_cell(arena, build->trace, (Cell){use->buffer, use->index}));
  return use->kind == EVENT_TEST ? ", and the garbage decides a branch"
                                 : ", and the garbage is used as an index";
}

// Where a value that was in no cell is first seen in the figure.
static Cell next_cell_written(const Trace *trace, int origin) {
  const Launch *launch = faults_launch_of(trace, origin);
  for (int id = origin; id < launch->first_event + launch->event_count; id++) {
    const Event *event = &trace->events.items[id];
    if (event_writes_cell(event) && event->thread == trace->events.items[origin].thread)
      return (Cell){event->buffer, event->index};
  }
  return NO_CELL;
}

static void tell(FaultSearch *search, int origin, const Event *use) {
  AnalysisBuild *build = search->build;
  Arena *arena = build->scratch;
  const Event *event = &build->trace->events.items[origin];
  FindingKind kind = event->kind == EVENT_WARP ? FINDING_INACTIVE_LANE : FINDING_UNINITIALIZED_READ;
  if (faults_told(search, kind, origin)) return;

  Finding finding = faults_finding_at(search, kind, origin);
  if (finding.cell.buffer < 0) finding.cell = next_cell_written(build->trace, origin);
  const char *action = "uses a variable", *problem = "before it has been given a value";
  if (event->kind == EVENT_WARP) {
    action = arena_printf(arena, "shuffles from lane %d", event->index);
    problem = "but that lane takes no part in the shuffle";
  } else if (event->kind == EVENT_LOAD) {
    action = arena_printf(arena, "reads %s", describe_cell(arena, build->trace, finding.cell));
    problem = "but nothing has written it";
  }
  finding.message = arena_printf(build->arena, "%s %s on line %d, in step %d, %s%s.",
                                 text_capitalized(arena, faults_thread_of(search, origin)), action,
                                 finding.line, finding.step, problem, consequence(build, use));
  ARRAY_PUSH(build->arena, build->analysis->findings, finding);
}

void faults_find_undefined_values(FaultSearch *search) {
  const Trace *trace = search->build->trace;
  int *origins = ARENA_ARRAY(search->build->scratch, int, trace->events.count);
  for (int id = 1; id < trace->events.count; id++) {
    origins[id] = origin_of(search, origins, id);
    if (origins[id] > 0 && matters(trace, &trace->events.items[id]))
      tell(search, origins[id], &trace->events.items[id]);
  }
}
