// Single-pass look-back: gives each warp of each tile
// the sum of everything before it.
//
// A tile's status is one 64-bit word, a state above a
// sum, so one load gets both and no fence is needed.
// States grow from launch to launch, so whatever an
// earlier launch left reads as "not ready".
#pragma once

#include "tuned.h"
#include "warp.cuh"

typedef unsigned long long Status;

// A cache line each: tiles that share a line queue
// behind each other's polls.
constexpr int STATUS_STRIDE = 128 / sizeof(Status);

// The scratch memory: a line for each of these, then
// the statuses.
enum { REDUCE_LINE, TICKET_LINE, FIRST_STATUS_LINE };

struct Chain {
  volatile Status *statuses;
  unsigned *tickets;
  unsigned has_sum;  // One more means "has its prefix".
};

inline Status *scratch_line(TunedScratch *scratch,
                            int line) {
  return (Status *)scratch->memory +
         line * STATUS_STRIDE;
}

inline cudaError_t next_chain(TunedScratch *scratch,
                              Chain *chain) {
  bool states_used_up = ++scratch->launches == 1u << 31;
  if (states_used_up) scratch->launches = 1;
  *chain = {
      scratch_line(scratch, FIRST_STATUS_LINE),
      (unsigned *)scratch_line(scratch, TICKET_LINE),
      2 * scratch->launches};
  if (!states_used_up) return cudaSuccess;
  return cudaMemsetAsync(scratch->memory, 0,
                         scratch->size);
}

// Tiles go to blocks in the order that they start, so
// a block waits only for blocks that are running. The
// last ticket sets the counter back to 0.
__device__ inline int take_tile(Chain chain) {
  __shared__ int tile;
  if (threadIdx.x == 0)
    tile = atomicInc(chain.tickets, gridDim.x - 1);
  __syncthreads();
  return tile;
}

__device__ inline void publish(Chain chain, int tile,
                               unsigned state,
                               unsigned sum) {
  if (lane_id() == 0)
    chain.statuses[tile * STATUS_STRIDE] =
        Status(state) << 32 | sum;
}

// A whole warp looks back, at 32 tiles at a time.
__device__ inline unsigned look_back(Chain chain,
                                     int tile,
                                     unsigned sum) {
  unsigned has_prefix = chain.has_sum + 1, before = 0;
  publish(chain, tile, chain.has_sum, sum);

  unsigned prefixes = 0;
  for (int k = tile - 1 - lane_id(); !prefixes;
       k -= 32) {
    Status seen = k < 0 ? Status(has_prefix) << 32 : 0;
    while (seen >> 32 < chain.has_sum)
      seen = chain.statuses[k * STATUS_STRIDE];

    // Only tiles up to the nearest prefix count.
    prefixes = __ballot_sync(ALL_LANES,
                             seen >> 32 == has_prefix);
    if (!prefixes || lane_id() < __ffs(prefixes))
      before += unsigned(seen);
  }

  before = warp_sum(before);
  publish(chain, tile, has_prefix, before + sum);
  return before;
}

// Every thread of the block calls it with its own sum.
template <int THREADS>
__device__ inline unsigned sum_before_warp(
    Chain chain, int tile, unsigned sum) {
  constexpr int WARPS = THREADS / 32;
  __shared__ unsigned warps[WARPS];
  int lane = lane_id(), warp = threadIdx.x / 32;

  sum = warp_sum(sum);
  if (lane == 0) warps[warp] = sum;
  __syncthreads();

  if (warp == 0) {
    unsigned own = lane < WARPS ? warps[lane] : 0;
    unsigned through = warp_scan(own);
    unsigned total =
        __shfl_sync(ALL_LANES, through, 31);
    unsigned before = look_back(chain, tile, total);
    if (lane < WARPS)
      warps[lane] = before + through - own;
  }
  __syncthreads();
  return warps[warp];
}
