// The threads are replayed in rounds. In each, a thread goes on until it needs an event that has
// not been placed or reaches a barrier that its block has not passed.
#include "device/event_order.h"

typedef struct {
  EventRecord *events;
  uint32_t first_id;
  int *by_thread;   // Positions, thread by thread, each in program order.
  int *next, *end;  // For each thread, in by_thread.
  bool *placed;
  int *order, placed_count;
} EventSorter;

static void group_by_thread(EventSorter *replay, Arena *scratch, int count, int threads) {
  replay->by_thread = ARENA_ARRAY(scratch, int, count);
  replay->next = ARENA_ARRAY(scratch, int, threads);
  replay->end = ARENA_ARRAY(scratch, int, threads);
  for (int i = 0; i < count; i++) replay->end[replay->events[i].thread]++;
  for (int thread = 0, total = 0; thread < threads; thread++) {
    replay->next[thread] = total;
    replay->end[thread] = total += replay->end[thread];
  }
  for (int i = 0; i < count; i++) {
    const EventRecord *event = &replay->events[i];
    replay->by_thread[replay->next[event->thread] + (int)event->sequence] = i;
  }
}

static void fill_lines(EventSorter *replay, int thread) {
  uint16_t following = 0;
  for (int i = replay->end[thread] - 1; i >= replay->next[thread]; i--) {
    EventRecord *event = &replay->events[replay->by_thread[i]];
    if (event->kind == EVENT_PHASE) continue;
    if (!event->line) event->line = following;
    following = event->line;
  }
}

static bool is_placed(const EventSorter *replay, uint32_t id) {
  return id < replay->first_id || replay->placed[id - replay->first_id];
}

// Returns false if it stopped to wait for another thread's event.
static bool advance(EventSorter *replay, int thread, uint32_t interval, bool forced) {
  for (; replay->next[thread] < replay->end[thread]; replay->next[thread]++) {
    int position = replay->by_thread[replay->next[thread]];
    EventRecord *event = &replay->events[position];
    if (event->interval > interval) break;
    if (forced && !is_placed(replay, event->a)) event->a = 0;
    if (forced && !is_placed(replay, event->b)) event->b = 0;
    if (!is_placed(replay, event->a) || !is_placed(replay, event->b)) return false;
    replay->placed[position] = true;
    replay->order[replay->placed_count++] = position;
  }
  return true;
}

const int *event_order(Arena *scratch, EventRecord *events, int count, uint32_t first_id,
                       const Launch *launch) {
  EventSorter replay = {.events = events,
                        .first_id = first_id,
                        .placed = ARENA_ARRAY(scratch, bool, count),
                        .order = ARENA_ARRAY(scratch, int, count)};
  uint32_t last_interval = (uint32_t)launch->most_barriers;
  // A variable that was never set holds any id at all.
  for (int i = 0; i < count; i++) {
    if (events[i].a >= first_id + (uint32_t)count) events[i].a = 0;
    if (events[i].b >= first_id + (uint32_t)count) events[i].b = 0;
  }
  int threads = launch->blocks * launch->threads;
  group_by_thread(&replay, scratch, count, threads);
  for (int thread = 0; thread < threads; thread++) fill_lines(&replay, thread);

  uint32_t *intervals = ARENA_ARRAY(scratch, uint32_t, launch->blocks);
  // Such an id can also close a circle, which is broken by force.
  for (bool forced = false; replay.placed_count < count;) {
    int placed_before = replay.placed_count;
    bool passed_a_barrier = false;
    for (int block = 0; block < launch->blocks; block++) {
      bool all_arrived = true;
      for (int thread = block * launch->threads; thread < (block + 1) * launch->threads; thread++)
        all_arrived &= advance(&replay, thread, intervals[block], forced);
      if (all_arrived && intervals[block] < last_interval) {
        intervals[block]++;
        passed_a_barrier = true;
      }
    }
    forced = replay.placed_count == placed_before && !passed_a_barrier;
  }
  return replay.order;
}
