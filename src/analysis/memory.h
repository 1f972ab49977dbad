// How warps meet memory, which is counted in words of four bytes. A request is one access made by
// the lanes of one warp together: the same line and array, for the same time round. Warps
// and banks have the sizes that the trace gives, which may be a toy's.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/array.h"
#include "trace/event.h"

enum { MEMORY_SECTOR_CELLS = 8 };

// Of a step, or of a whole run.
typedef struct {
  int64_t shared_requests;
  int64_t conflicted_requests;  // Those that want two cells of one bank.
  int bank_ways;  // The most cells that a request wants of one bank: 1 is no conflict, 0 no
                  // request.
  int64_t global_requests;
  int64_t sectors;  // Of 32 bytes, summed over the global requests.
  // Warps that did anything, and those with lanes that sat something out. A run's are the sums
  // over its steps.
  int64_t warps, divergent_warps;
} MemoryCounters;

// The worst of the requests behind one write: its store, and its thread's loads since the last.
typedef struct {
  uint8_t bank_ways;  // 0 when none went to shared memory.
  uint8_t sectors;    // 0 when none went to global memory.
  bool divergent;     // Some lanes of its warp sat one of them out.
} WriteMemory;

typedef struct {
  int event;                // Of one of its lanes.
  int cost;                 // Bank ways or sectors.
  int indices[WARP_LANES];  // Of words, in the block's array if it is shared; -1 for a lane that
                            // sat out.
} WarpRequest;

// The request that an event is part of.
typedef struct {
  int first_event;  // The same for all its lanes; 0 if it is in none.
  WriteMemory cost;
} EventRequest;

// What a step's counters came from, for showing.
typedef struct {
  WarpRequest *worst_shared, *worst_global;  // The first of the costliest; NULL for none.
  IntArray divergent_warps;                  // The first thread of each, ascending.
  bool drops_shuffled;                       // Some lanes had no use for what a shuffle gave them.
} MemoryExamples;

// 0 when there were no global requests.
static inline double memory_sectors_a_request(const MemoryCounters *counters) {
  return counters->global_requests ? (double)counters->sectors / (double)counters->global_requests
                                   : 0;
}
