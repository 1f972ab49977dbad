// A reduction is only as fast as its loads. Each thread
// keeps four 16-byte loads in flight, and sums in a
// register; the tree is all but gone.
#include "chain.cuh"

constexpr int THREADS = 512, LOADS = 4;
constexpr int TILE = THREADS * LOADS * 4;
// Enough that all multiprocessors finish together, and
// few enough that their atomics do not queue.
constexpr int BLOCKS_A_MULTIPROCESSOR = 64;

static __device__ unsigned sum_of_tile(const int *in,
                                       int first,
                                       int n) {
  int i = first + threadIdx.x * 4;
  uint4 q[LOADS];
  bool is_fast = first + TILE <= n && is_aligned(in);
#pragma unroll
  for (int k = 0; k < LOADS; k++, i += THREADS * 4)
    q[k] = is_fast ? __ldg((const uint4 *)&in[i])
                   : load_guarded(in, i, n);

  unsigned sum = 0;
#pragma unroll
  for (int k = 0; k < LOADS; k++)
    sum += sum_of(q[k]);
  return sum;
}

// `tally` holds the sum so far above a count of blocks,
// so one atomic adds to both, and the last block knows
// that it is last.
static __global__ __launch_bounds__(
    THREADS) void reduce(const int *in, int *out, int n,
                         Status *tally) {
  __shared__ unsigned warps[THREADS / 32];
  unsigned sum = 0;
  for (int first = blockIdx.x * TILE; first < n;
       first += gridDim.x * TILE)
    sum += sum_of_tile(in, first, n);

  sum = warp_sum(sum);
  if (lane_id() == 0) warps[threadIdx.x / 32] = sum;
  __syncthreads();
  if (threadIdx.x >= 32) return;

  sum = warp_sum(
      lane_id() < THREADS / 32 ? warps[lane_id()] : 0);
  if (threadIdx.x > 0) return;
  Status old = atomicAdd(tally, Status(sum) << 32 | 1);
  if (unsigned(old) == gridDim.x - 1) {
    *out = unsigned(old >> 32) + sum;
    *tally = 0;
  }
}

cudaError_t tuned_reduce(const int *in, int *out, int n,
                         TunedScratch *scratch) {
  int blocks = min((n - 1) / TILE + 1,
                   scratch->multiprocessors *
                       BLOCKS_A_MULTIPROCESSOR);
  reduce<<<blocks, THREADS>>>(
      in, out, n, scratch_line(scratch, REDUCE_LINE));
  return cudaGetLastError();
}

cudaError_t tuned_reduce_occupancy(int *blocks) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(
      blocks, reduce, THREADS, 0);
}
