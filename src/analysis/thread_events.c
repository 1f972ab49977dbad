#include "analysis/thread_events.h"

#include "base/integers.h"

ThreadEvents thread_events_of(Arena *arena, const Trace *trace, const Launch *launch) {
  int threads = launch->blocks * launch->threads, end = launch->first_event + launch->event_count;
  ThreadEvents events = {ARENA_ARRAY(arena, int, launch->event_count),
                         ARENA_ARRAY(arena, int, threads + 2)};
  for (int id = launch->first_event; id < end; id++)
    events.starts[trace->events.items[id].thread + 2]++;
  for (int thread = 0; thread < threads; thread++)
    events.starts[thread + 2] += events.starts[thread + 1];
  for (int id = launch->first_event; id < end; id++)
    events.ids[events.starts[trace->events.items[id].thread + 1]++] = id;
  return events;
}

static int warps_a_block(const Launch *launch) {
  return int_divide_up(launch->threads, WARP_LANES);
}

int thread_events_warp_count(const Launch *launch) {
  return launch->blocks * warps_a_block(launch);
}

WarpCursor thread_events_of_warp(ThreadEvents events, const Launch *launch, int warp) {
  int first = warp % warps_a_block(launch) * WARP_LANES;
  const int *starts = &events.starts[warp / warps_a_block(launch) * launch->threads + first];
  WarpCursor cursor = {.lanes = int_min(WARP_LANES, launch->threads - first)};
  for (int lane = 0; lane < cursor.lanes; lane++) {
    cursor.next[lane] = events.ids + starts[lane];
    cursor.end[lane] = events.ids + starts[lane + 1];
  }
  return cursor;
}

int thread_events_warp_of(const Launch *launch, uint32_t grid_thread) {
  return (int)grid_thread / launch->threads * warps_a_block(launch) +
         (int)grid_thread % launch->threads / WARP_LANES;
}

int thread_events_lane_of(const Launch *launch, uint32_t grid_thread) {
  return (int)grid_thread % launch->threads % WARP_LANES;
}
