// With its barriers, a kernel's threads go through its phases and lines together. So an access is
// out of order if another thread's store fell on the side of it that their places do not allow.
#include "analysis/why/inquiry.h"

// For each event, how far its thread had come: its phases, and then its line.
static int64_t *progress_of(const ValueFlow *flow) {
  int64_t *progress = ARENA_ARRAY(flow->arena, int64_t, flow->count);
  for (int i = 0; i < flow->trace->launches.count; i++) {
    const Launch *launch = &flow->trace->launches.items[i];
    int *phases = ARENA_ARRAY(flow->arena, int, launch->blocks * launch->threads);
    for (int id = launch->first_event; id < launch->first_event + launch->event_count; id++) {
      const Event *event = &flow->events[id];
      phases[event->thread] += event->kind == EVENT_PHASE;
      progress[id] = (int64_t)phases[event->thread] * (EVENT_LAST_LINE + 1) + event->line;
    }
  }
  return progress;
}

static bool are_unordered(const ValueFlow *flow, int access, int store) {
  if (!flow_are_concurrent(flow, access, store)) return false;
  uint32_t threads = (uint32_t)flow_launch(flow, access)->threads;
  return flow->events[access].thread / threads == flow->events[store].thread / threads;
}

// A late read may still get the value that was there in its time.
static bool is_harmless(const ValueFlow *flow, const int64_t *progress, int access) {
  const Event *load = &flow->events[access];
  int due = (int)load->a;
  if (load->kind != EVENT_LOAD) return false;
  while (due && flow->events[due].interval == load->interval && progress[due] > progress[access])
    due = (int)flow->events[due].b;
  return due && value_equal(value_of_event(&flow->events[due]), value_of_event(load));
}

static bool blame(Inquiry *inquiry, int access, int store, bool is_early) {
  int dropped = inquiry->wrong.trace->run.dropped_line;
  const char *what = inquiry->wrong.events[access].kind == EVENT_STORE ? "writes" : "reads";
  inquiry_blame(inquiry, CAUSE_OUT_OF_ORDER, access,
                is_early ? "On %s, %s %s %s too early: %s has yet to write %s there, on %s. The "
                           "barrier on line %d would have made it wait."
                         : "On %s, %s %s %s too late: %s has already written %s there, on %s. The "
                           "barrier on line %d would have held that back.",
                inquiry_line(inquiry, access), inquiry_thread(inquiry, access), what,
                inquiry_cell(inquiry, access), inquiry_thread(inquiry, store),
                inquiry->wrong.events[store].type ? inquiry_value(inquiry, store) : "a value",
                inquiry_line(inquiry, store), dropped);
  inquiry_add_line(inquiry, (SourceLine){0, dropped});
  inquiry_add_line(inquiry, flow_line(&inquiry->wrong, store));
  return true;
}

bool misorder_find(Inquiry *inquiry) {
  const ValueFlow *flow = &inquiry->wrong;
  const bool *is_ancestor = flow_ancestors(flow, flow->count - 1, true);
  const int64_t *progress = progress_of(flow);
  const int *replacements = flow_replacements(flow);
  for (int id = 1; id < flow->trace->events.count; id++) {
    const Event *event = &flow->events[id];
    if (!is_ancestor[id] || !event_is_access(event) || event->flags & EVENT_OUT_OF_BOUNDS) continue;
    int before = (int)(event->kind == EVENT_LOAD ? event->a : event->b);
    if (are_unordered(flow, id, before) && progress[before] > progress[id] &&
        !is_harmless(flow, progress, id))
      return blame(inquiry, id, before, false);
    if (event->kind != EVENT_LOAD || flow_is_input(flow, id)) continue;
    int after = flow_next_store(flow, replacements, id);
    // Its own thread's stores, and those that change nothing, may come first.
    while (after &&
           (flow->events[after].thread == event->thread ||
            value_equal(value_of_event(&flow->events[after]), value_of_event(event))) &&
           flow->events[after].interval == event->interval)
      after = replacements[after];
    if (are_unordered(flow, id, after) && progress[after] < progress[id])
      return blame(inquiry, id, after, true);
  }
  return false;
}
