#include "interpreter/record/variables.h"

#include "base/text.h"

static int variable_named(Arena *arena, DrawnVariables *variables, const char *name) {
  for (int i = 0; i < variables->all.count; i++)
    if (text_equal(variables->all.items[i].name, name)) return i;
  ARRAY_PUSH(arena, variables->all, (DrawnVariable){.name = name});
  return variables->all.count - 1;
}

// Whether `id`, or what it was assigned from, is an assignment that `later` adds to. One that was
// stored is in the figure already, as a cell.
static bool is_added_to(const RawEvent *events, const bool *stored, uint32_t id,
                        const RawEvent *later) {
  for (; events[id].event.kind == RAW_ASSIGN; id = events[id].event.a)
    if (text_equal(events[id].name, later->name))
      return events[id].event.interval < later->event.interval && !stored[id];
  return false;
}

// Of the names that a value has had on its way into a helper, the first.
static const RawEvent *first_name(const RawEvent *events, uint32_t id) {
  const RawEvent *named = NULL;
  for (; events[id].event.kind == RAW_ASSIGN; id = events[id].event.a) named = &events[id];
  return named;
}

static void find_drawn(Arena *arena, DrawnVariables *variables, const RawEvent *events,
                       const bool *stored, const RawEvent *raw) {
  const Event *from = &events[raw->event.a].event;
  const RawEvent *named = raw->event.kind == RAW_FETCH ? first_name(events, raw->event.a) : NULL;
  if (raw->event.kind == RAW_ASSIGN && from->kind == EVENT_OP &&
      (is_added_to(events, stored, from->a, raw) || is_added_to(events, stored, from->b, raw)))
    named = raw;
  if (!named) return;
  int variable = variable_named(arena, variables, named->name);
  variables->all.items[variable].is_drawn = true;
}

DrawnVariables variables_choose(Arena *arena, const Machine *machine, const Activity *activity) {
  const RawEvent *own = machine->events.items + activity->first_event;
  int count = activity->event_count;
  int threads = activity->drawn.count * (int)dim3_count(activity->block);
  DrawnVariables variables = {.of_event = ARENA_ARRAY(arena, int, count + 1)};
  bool *stored = ARENA_ARRAY(arena, bool, machine->events.count);
  for (int i = 0; i < count; i++) {
    if (own[i].event.kind == EVENT_STORE) stored[own[i].event.a] = true;
    find_drawn(arena, &variables, machine->events.items, stored, &own[i]);
  }
  int drawn = variables.all.count;
  for (int v = 0; v < drawn; v++)
    variables.all.items[v].latest = ARENA_ARRAY(arena, uint32_t, threads);
  int *met_at = ARENA_ARRAY(arena, int, threads);
  for (int i = 0; i < count && drawn; i++) {
    const Event *event = &own[i].event;
    if (event->kind == EVENT_WARP) met_at[event->thread] = i;
    int variable =
        event->kind == RAW_ASSIGN ? variable_named(arena, &variables, own[i].name) : drawn;
    if (variable >= drawn) continue;
    uint32_t *latest = &variables.all.items[variable].latest[event->thread];
    if ((int)*latest > met_at[event->thread] && own[*latest].event.interval == event->interval)
      variables.of_event[*latest] = 0;
    *latest = (uint32_t)i;
    variables.of_event[i] = variable + 1;
  }
  variables.all.count = drawn;
  for (int v = 0; v < drawn; v++)
    variables.all.items[v].latest = ARENA_ARRAY(arena, uint32_t, threads);
  return variables;
}
