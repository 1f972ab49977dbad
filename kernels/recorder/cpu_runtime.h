// What a kernel compiled for the CPU needs from the scheduler that runs its threads.
#pragma once

#include "record.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  unsigned x, y, z;
} CpuExtent;

// The CUDA thread that is running now.
typedef struct {
  CpuExtent thread_index, block_index, block_size, grid_size;
  ThreadClock *clock;
  ThreadNotes *notes;
  BlockState block;
  int interrupts;  // The schedule may stop a thread before a store.
  Recorder recorder;
} CpuThread;

extern __thread CpuThread cpu_thread;

// What a lane offers its warp, and what it has when all have met.
typedef struct {
  uint32_t mask;
  int source_lane;
  Word word;       // Afterwards, the source lane's.
  uint32_t votes;  // 0 or 1; afterwards, a bit for each lane.
  uint32_t level;  // Afterwards, the highest.
  uint32_t lanes;  // Afterwards, those that took part.
} WarpExchange;

void cpu_sync_block(void);
void cpu_sync_warp(WarpExchange *exchange);
// Lets the block's other threads run.
void cpu_yield(void);
// The same, if the dice say so.
void cpu_interrupt(void);

#ifdef __cplusplus
}
#endif
