#include "analysis/thread_events.h"

#include "base/integers.h"

ThreadEvents thread_events_of(Arena *arena, const Trace *trace, const Launch *launch) {
  int *threads = ARENA_ARRAY(arena, int, launch->event_count), first = launch->first_event;
  for (int i = 0; i < launch->event_count; i++)
    threads[i] = (int)trace->events.items[first + i].thread;
  return grouping_of(arena, threads, first, first + launch->event_count,
                     launch->blocks * launch->threads);
}

static int warps_a_block(const Launch *launch, int lanes) {
  return int_divide_up(launch->threads, lanes);
}

int thread_events_warp_count(const Launch *launch, int lanes) {
  return launch->blocks * warps_a_block(launch, lanes);
}

WarpCursor thread_events_of_warp(ThreadEvents events, const Launch *launch, int lanes, int warp) {
  int first = warp % warps_a_block(launch, lanes) * lanes;
  const int *starts = &events.starts[warp / warps_a_block(launch, lanes) * launch->threads + first];
  WarpCursor cursor = {.lanes = int_min(lanes, launch->threads - first)};
  for (int lane = 0; lane < cursor.lanes; lane++) {
    cursor.next[lane] = events.members + starts[lane];
    cursor.end[lane] = events.members + starts[lane + 1];
  }
  return cursor;
}

int thread_events_warp_of(const Launch *launch, uint32_t grid_thread) {
  return (int)grid_thread / launch->threads * warps_a_block(launch, WARP_LANES) +
         (int)grid_thread % launch->threads / WARP_LANES;
}

int thread_events_lane_of(const Launch *launch, uint32_t grid_thread) {
  return (int)grid_thread % launch->threads % WARP_LANES;
}
