// A launch's events, thread by thread, each thread's in program order.
#pragma once

#include "base/grouping.h"
#include "trace/trace.h"

typedef Grouping ThreadEvents;

ThreadEvents thread_events_of(Arena *arena, const Trace *trace, const Launch *launch);

// The lanes of one warp, each with its place in its own events.
typedef struct {
  int lanes;  // Fewer at the end of a block.
  const int *next[WARP_LANES], *end[WARP_LANES];
} WarpCursor;

// For warps of `lanes`, at most WARP_LANES.
int thread_events_warp_count(const Launch *launch, int lanes);
WarpCursor thread_events_of_warp(ThreadEvents events, const Launch *launch, int lanes, int warp);
// The real warp of a thread, counted through the grid.
int thread_events_warp_of(const Launch *launch, uint32_t grid_thread);
int thread_events_lane_of(const Launch *launch, uint32_t grid_thread);
