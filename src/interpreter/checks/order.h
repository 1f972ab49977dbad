// Which accesses are sure to come before which, by the PTX memory model. Only checked blocks take
// part, and those of one order all run on one processor.
//
// An access is known by a stamp. Stamps are handed out in order, and none is used again after a
// barrier, an exchange or a fence, so a stamp also serves as a time.
#pragma once

#include "interpreter/running.h"

enum { THREAD_BITS = 10, THREAD_MASK = (1 << THREAD_BITS) - 1 };

// How an access was made.
enum {
  HOW_WRITES = 1 << 0,
  HOW_ATOMIC = 1 << 1,
  HOW_VOLATILE = 1 << 2,
  HOW_WAITS = 1 << 3,  // A volatile read of a flag.
  HOW_IN_BLOCK = 1 << 4,
  HOW_SCATTERS = 1 << 5,  // Its index is data.
  HOW_GUESSES = 1 << 6,   // A read before a compare-and-swap.
  HOW_SWAPS = 1 << 7,
  HOW_ONLY_DECIDES = 1 << 8,
  HOW_CHANGES_NOTHING = 1 << 9,  // A store of what a global cell holds already.
};

typedef struct {
  int block;  // Block.order_number
  int how;
  SourceLine line;
} Stamp;

// What some lanes had done, or knew to be done, at a fence; or what two releases cover together.
typedef struct {
  uint32_t parents[2];
  uint32_t earlier_in_block, mark;
  int block, first_thread;
  uint32_t lanes;
  int scope;
  Visit time, warp_time, barrier_time;
} Release;

typedef struct {
  int64_t number;
  uint32_t last_release;
} CheckedBlock;

struct Order {
  Arena *arena;
  ARRAY(Stamp) stamps;
  ARRAY(Release) releases;
  ARRAY(CheckedBlock) blocks;
  Visit floor;  // What came before it is ordered before everything.
  Visit fresh;  // Stamps from here on may be used again.
  int generation;
  Visit recent[64];
  uint32_t marked, mark;  // The releases that the first covers have the second.
  ARRAY(uint32_t) pending;
};

typedef enum { UNORDERED, ORDERED_BUT_FOR_FENCE, ORDERED } Ordering;

Order *order_new(Arena *arena);
void order_begin_launch(Machine *machine);
// For an order that serves only shared memory, between blocks: keeps it from growing.
void order_forget_blocks(Order *order);
// All that has been done comes before all that follows.
void order_raise_floor(Order *order);
// For the step's lane 0.
Visit order_stamp(const WarpStep *step, int how);
// The same access with more known of it, if there is room to say so.
Visit order_restamp(const WarpStep *step, Visit visit, int more);

static inline const Stamp *order_stamp_of(const Order *order, Visit visit) {
  return &order->stamps.items[visit >> THREAD_BITS];
}

Ordering order_compare(const WarpStep *step, uint32_t lane, Visit earlier);

// The best fence that has followed an access in its block, which tells what an unordered one lacks.
typedef enum { FENCE_NONE, FENCE_OF_ANOTHER_THREAD, FENCE_FOR_BLOCK, FENCE_FOR_DEVICE } FenceAfter;

FenceAfter order_fence_after(const Order *order, Visit visit);

void order_barrier(const WarpStep *step);
// Any exchange orders earlier reads, but only __syncwarp() makes earlier writes visible.
void order_exchange(const WarpStep *step, uint32_t lanes, bool is_syncwarp);
void order_fence(const WarpStep *step, uint32_t lanes);
void order_read_flag(const WarpStep *step, uint32_t lane, const SyncCell *cell);
// An atomic update passes on what the flag already held; a store does not.
void order_write_flag(const WarpStep *step, uint32_t lane, SyncCell *cell, bool is_update);
