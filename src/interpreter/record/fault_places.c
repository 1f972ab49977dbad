#include "interpreter/record/fault_places.h"

#include "interpreter/faults.h"
#include "interpreter/words.h"

static int drawn_block(const Activity *activity, int64_t number) {
  for (int i = 0; i < activity->drawn.count; i++)
    if (activity->drawn.items[i] == number) return i;
  return -1;
}

static bool shows(const Found *found, Actor actor, const RawEvent *raw) {
  const Event *event = &raw->event;
  if (found->fault.kind == FINDING_INACTIVE_LANE) return event->kind == EVENT_WARP;
  if (found->fault.kind == FINDING_DIVISION_BY_ZERO)
    return event->kind == EVENT_OP && (event->op == OP_DIV || event->op == OP_MOD);
  if (!found->has_cell) return event->kind < EVENT_KIND_COUNT;
  return event->kind == (actor.writes ? EVENT_STORE : EVENT_LOAD) &&
         event->buffer == found->place && raw->offset <= found->offset &&
         found->offset < raw->offset + raw->size;
}

// The actor's event that shows the fault best, or 0.
static int find_event(const Assembly *assembly, const Found *found, Actor actor) {
  const Activity *activity = &assembly->machine->timeline.items[found->activity];
  int block = actor.line.line ? drawn_block(activity, actor.block) : -1, best = 0, best_score = 0;
  uint32_t thread = (uint32_t)(block * dim3_count(activity->block) + actor.thread);
  for (int i = 0; block >= 0 && i < activity->event_count; i++) {
    const RawEvent *raw = &assembly->machine->events.items[activity->first_event + i];
    const Event *event = &raw->event;
    if (event->thread != thread || event->line != (uint32_t)actor.line.line ||
        !shows(found, actor, raw))
      continue;
    int score =
        1 + 2 * (event->interval == found->interval) + !!(event->flags & EVENT_INACTIVE_LANE);
    if (score <= best_score) continue;
    best = (int)assembly->ids[activity->first_event + i];
    best_score = score;
  }
  return best;
}

static Cell find_cell(const Assembly *assembly, const Found *found) {
  const Episode *episode = &assembly->episodes[found->activity];
  Layout *layout = found->has_cell ? assembly_layout(assembly, episode, found->place) : NULL;
  if (!layout) return NO_CELL;
  int block = 0;
  if (found->place < 0) {
    block =
        drawn_block(&assembly->machine->timeline.items[found->activity], found->actors[0].block);
    if (block < 0) return NO_CELL;
    block = episode->ranks[block];
  }
  int64_t last = (layout->whole - 1) * layout->stride;
  int64_t offset = found->offset < 0                        ? 0
                   : found->offset >= last + layout->stride ? last
                                                            : found->offset;
  DrawnCell cells[MOST_FIELDS];
  return layout_find(layout, block, offset, 1, cells) ? drawn_place(cells[0]) : NO_CELL;
}

static void add_overflow(Assembly *assembly) {
  Trace *trace = assembly->trace;
  for (int l = 0; l < trace->launches.count; l++) {
    const Launch *launch = &trace->launches.items[l];
    for (int i = launch->first_event; i < launch->first_event + launch->event_count; i++) {
      const Event *event = &trace->events.items[i];
      if (!(event->flags & EVENT_WRAPPED)) continue;
      SourceLine line = {(int)event->source, (int)event->line};
      const char *message = arena_printf(
          assembly->arena,
          "In %s, %s %s %s on %s does not fit in a 32-bit integer, and wrapped around.",
          launch->kernel, value_text(value_of_event(&trace->events.items[event->a])).text,
          op_symbol(event->op), value_text(value_of_event(&trace->events.items[event->b])).text,
          words_line(assembly->machine, line));
      ARRAY_PUSH(assembly->arena, trace->program->faults,
                 (Fault){FINDING_OVERFLOW, true, message, {line}, l, i, .cell = NO_CELL});
      return;
    }
  }
}

// A call that is refused draws nothing, so it goes after whatever was drawn last.
static int launch_before(const Assembly *assembly, const Found *found) {
  int at = found->activities_before - 1;
  while (at >= 0 && assembly->episodes[at].launch < 0) at--;
  return at < 0 ? -1 : assembly->episodes[at].launch;
}

static void add_fault(Assembly *assembly, const Found *found) {
  if (faults_is_effect(assembly->machine, found)) return;
  Fault fault = found->fault;
  fault.message = arena_strdup(assembly->arena, fault.message);
  fault.launch = found->activity < 0 ? -1 : assembly->episodes[found->activity].launch;
  if (fault.launch >= 0) {
    fault.event = find_event(assembly, found, found->actors[0]);
    fault.other_event = find_event(assembly, found, found->actors[1]);
    fault.cell = find_cell(assembly, found);
  }
  if (fault.kind == FINDING_API_ERROR && found->activity < 0)
    fault.launch = launch_before(assembly, found);
  if (!fault.event) {
    fault.event = fault.other_event;
    fault.other_event = 0;
  }
  ARRAY_PUSH(assembly->arena, assembly->trace->program->faults, fault);
}

// A skipped barrier is seen only after the races that it causes, but leads its launch's faults.
void fault_places_add(Assembly *assembly) {
  const Found *found = assembly->machine->found.items;
  int count = assembly->machine->found.count;
  for (int first = 0, end = 0; first < count; first = end) {
    while (end < count && found[end].launch == found[first].launch) end++;
    for (int i = first; i < end; i++)
      if (found[i].fault.kind == FINDING_BARRIER_DIVERGENCE) add_fault(assembly, &found[i]);
    for (int i = first; i < end; i++)
      if (found[i].fault.kind != FINDING_BARRIER_DIVERGENCE) add_fault(assembly, &found[i]);
  }
  add_overflow(assembly);
}
