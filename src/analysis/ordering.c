// Inside a block, order follows from the thread, the barrier interval, and a vector clock for each
// meeting of lanes. Order through memory is rare, so it is searched for only when asked: back from
// the later event, through each flag that it had seen, to the thread that set the flag.
#include "analysis/ordering.h"

#include "analysis/thread_events.h"

// For each lane, the last of its events that is known to be over.
typedef struct {
  int known[WARP_LANES];
} WarpClock;

struct EventOrdering {
  Arena *arena;
  const Event *events;
  const Launch *launch;
  const WarpClock **clocks;  // For each event, from the launch's first. NULL if lanes never meet.
  IntArray *acquires;        // For each block. NULL if nothing is released.
  int *searched, searches;   // For each event, the last search that met it.
  IntArray pending;
};

static const WarpClock **clock_of(const EventOrdering *ordering, int id) {
  return &ordering->clocks[id - ordering->launch->first_event];
}

static void run_to_meeting(EventOrdering *ordering, WarpCursor *warp, int lane,
                           const WarpClock *clock) {
  for (; warp->next[lane] < warp->end[lane]; warp->next[lane]++) {
    *clock_of(ordering, *warp->next[lane]) = clock;
    if (ordering->events[*warp->next[lane]].kind == EVENT_WARP) return;
  }
}

// The lanes that meet next: a group that no lane of its mask is still on its way to or, if there
// is none, the first group as it stands. 0 when all have ended.
static uint32_t next_meeting(const EventOrdering *ordering, const WarpCursor *warp) {
  uint32_t interval = UINT32_MAX, waiting = 0, first_group = 0, masks[WARP_LANES] = {0};
  for (int lane = 0; lane < warp->lanes; lane++) {
    if (warp->next[lane] == warp->end[lane]) continue;
    const Event *event = &ordering->events[*warp->next[lane]];
    if (event->interval < interval) waiting = 0, interval = event->interval;
    if (event->interval == interval) waiting |= 1U << lane;
    masks[lane] = event->bits;
  }
  for (uint32_t rest = waiting; rest;) {
    uint32_t mask = masks[__builtin_ctz(rest)], group = 0;
    for (int lane = 0; lane < warp->lanes; lane++)
      if ((rest >> lane & 1) && masks[lane] == mask) group |= 1U << lane;
    if (!(mask & waiting & ~group)) return group;
    if (!first_group) first_group = group;
    rest &= ~group;
  }
  return first_group;
}

static void hold_meeting(EventOrdering *ordering, WarpCursor *warp, uint32_t lanes) {
  WarpClock *clock = ARENA_NEW(ordering->arena, WarpClock);
  const WarpClock *merged = NULL;
  for (int lane = 0; lane < warp->lanes; lane++) {
    if (!(lanes >> lane & 1)) continue;
    const WarpClock *own = *clock_of(ordering, *warp->next[lane]);
    for (int other = 0; own && own != merged && other < WARP_LANES; other++)
      if (own->known[other] > clock->known[other]) clock->known[other] = own->known[other];
    merged = own;
    clock->known[lane] = *warp->next[lane]++;
    run_to_meeting(ordering, warp, lane, clock);
  }
}

static void find_meetings(EventOrdering *ordering, const Trace *trace) {
  const Launch *launch = ordering->launch;
  ThreadEvents events = thread_events_of(ordering->arena, trace, launch);
  ordering->clocks = ARENA_ARRAY(ordering->arena, const WarpClock *, launch->event_count);
  for (int index = 0; index < thread_events_warp_count(launch, WARP_LANES); index++) {
    WarpCursor warp = thread_events_of_warp(events, launch, WARP_LANES, index);
    for (int lane = 0; lane < warp.lanes; lane++) run_to_meeting(ordering, &warp, lane, NULL);
    for (uint32_t lanes; (lanes = next_meeting(ordering, &warp));)
      hold_meeting(ordering, &warp, lanes);
  }
}

static int block_of(const EventOrdering *ordering, int id) {
  return (int)ordering->events[id].thread / ordering->launch->threads;
}

static void find_acquires(EventOrdering *ordering) {
  const Launch *launch = ordering->launch;
  ordering->acquires = ARENA_ARRAY(ordering->arena, IntArray, launch->blocks);
  ordering->searched = ARENA_ARRAY(ordering->arena, int, launch->event_count);
  for (int id = launch->first_event; id < launch->first_event + launch->event_count; id++) {
    const Event *event = &ordering->events[id];
    if (event->kind == EVENT_LOAD && (event->flags & (EVENT_ACQUIRE | EVENT_ATOMIC)) &&
        (int)event->a >= launch->first_event)
      ARRAY_PUSH(ordering->arena, ordering->acquires[block_of(ordering, id)], id);
  }
}

EventOrdering *ordering_of(Arena *arena, const Trace *trace, const Launch *launch) {
  EventOrdering *ordering = ARENA_NEW(arena, EventOrdering);
  *ordering = (EventOrdering){.arena = arena, .events = trace->events.items, .launch = launch};
  bool lanes_meet = false, releases = false;
  for (int id = launch->first_event; id < launch->first_event + launch->event_count; id++) {
    lanes_meet |= ordering->events[id].kind == EVENT_WARP;
    releases |= (ordering->events[id].flags & EVENT_RELEASE) != 0;
  }
  if (lanes_meet) find_meetings(ordering, trace);
  if (releases) find_acquires(ordering);
  return ordering;
}

static bool is_before_in_block(const EventOrdering *ordering, int earlier, int later) {
  const Event *first = &ordering->events[earlier], *second = &ordering->events[later];
  if (first->thread == second->thread) return earlier <= later;
  if (block_of(ordering, earlier) != block_of(ordering, later)) return false;
  if (first->interval != second->interval) return first->interval < second->interval;
  const Launch *launch = ordering->launch;
  const WarpClock *clock = ordering->clocks ? *clock_of(ordering, later) : NULL;
  return clock &&
         thread_events_warp_of(launch, first->thread) ==
             thread_events_warp_of(launch, second->thread) &&
         clock->known[thread_events_lane_of(launch, first->thread)] >= earlier;
}

static void push_store(EventOrdering *ordering, uint32_t store) {
  int offset = (int)store - ordering->launch->first_event;
  if (offset < 0 || ordering->searched[offset] == ordering->searches) return;
  ordering->searched[offset] = ordering->searches;
  ARRAY_PUSH(ordering->arena, ordering->pending, (int)store);
}

static void push_stores_acquired_before(EventOrdering *ordering, int id) {
  const IntArray *acquires = &ordering->acquires[block_of(ordering, id)];
  for (int i = 0; i < acquires->count; i++)
    if (is_before_in_block(ordering, acquires->items[i], id))
      push_store(ordering, ordering->events[acquires->items[i]].a);
}

bool ordering_is_before(EventOrdering *ordering, int earlier, int later) {
  if (is_before_in_block(ordering, earlier, later)) return true;
  if (!ordering->acquires) return false;
  ordering->searches++;
  ordering->pending.count = 0;
  push_stores_acquired_before(ordering, later);
  while (ordering->pending.count) {
    int id = ordering->pending.items[--ordering->pending.count];
    const Event *store = &ordering->events[id];
    // An atomic hands on what was released before it on its cell.
    if (store->flags & EVENT_ATOMIC) push_store(ordering, store->b);
    if (!(store->flags & EVENT_RELEASE)) continue;
    if (is_before_in_block(ordering, earlier, id)) return true;
    push_stores_acquired_before(ordering, id);
  }
  return false;
}
