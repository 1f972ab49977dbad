// A large scan in one launch. Each block scans a tile
// and publishes its sum. It then looks back, adding up
// earlier tiles' sums, until it meets a tile that knows
// the sum of everything up to its own end.
#include "traced.cuh"

enum { HAS_SUM = 1, HAS_PREFIX = 2 };

// Returns the sum of all the tiles before this one.
__device__ T look_back(const Index *status,
                       const T *sums, const T *prefixes,
                       int tile) {
  int k = tile - 1;
  bool done = wait_for(&status[k]) == HAS_PREFIX;
  T before = done ? prefixes[k] : sums[k];

  while (!done) {
    k--;
    done = wait_for(&status[k]) == HAS_PREFIX;
    before = op(done ? prefixes[k] : sums[k], before);
  }
  return before;
}

__global__ void scan_lookback(const T *in, T *out,
                              T *sums, T *prefixes,
                              Index *status,
                              Index *tickets, int n) {
  __shared__ T s[1024], before[1];
  __shared__ int ticket;
  name_shared(s, blockDim.x);
  name_shared(before, 1);
  int t = threadIdx.x, size = blockDim.x;

  // Tiles go to blocks in the order that they start,
  // so none waits for a block that is not running.
  if (t == 0) ticket = take_ticket(tickets);
  __syncthreads();
  int tile = ticket, i = tile * size + t;
  int end = min(size, n - tile * size) - 1;

  if (i < n) s[t] = in[i];
  __syncthreads();

  for (int d = 1; d < size; d *= 2) {
    name_phase("scan", d);
    int last = t / d * d - 1;
    if ((t & d) && i < n) s[t] = op(s[last], s[t]);
    __syncthreads();
  }

  name_phase("look back");
  if (t == 0 && tile == 0) prefixes[0] = s[end];
  if (t == 0 && tile > 0) {
    sums[tile] = s[end];
    publish(&status[tile], HAS_SUM);
    before[0] = look_back(status, sums, prefixes, tile);
    prefixes[tile] = op(before[0], s[end]);
  }
  if (t == 0) publish(&status[tile], HAS_PREFIX);
  __syncthreads();

  name_phase("add back");
  if (i < n && tile == 0) out[i] = s[t];
  if (i < n && tile > 0) out[i] = op(before[0], s[t]);
}
