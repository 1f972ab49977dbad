// Keeps the odd values, in one pass. A tile is copied
// straight into shared memory, without passing through
// registers, and each warp closes up its own part. Once
// the block knows how many were kept before it, a warp
// writes whole cache lines.
#include <cuda_pipeline.h>

#include "chain.cuh"

constexpr int THREADS = 384, LOADS = 7;
constexpr int TILE = THREADS * LOADS * 4;

// It must drop 0, which stands past the input's end.
static __device__ unsigned keeps(unsigned value) {
  return value & 1;
}

static __device__ void stage(uint4 *rows, const int *in,
                             int i, int n,
                             bool is_fast) {
#pragma unroll
  for (int k = 0; k < LOADS; k++, i += ROW) {
    uint4 *to = &rows[k * 32 + lane_id()];
    if (is_fast)
      __pipeline_memcpy_async(to, &in[i], sizeof *to);
    else
      *to = load_guarded(in, i, n);
  }
  __pipeline_commit();
  __pipeline_wait_prior(0);
  __syncwarp();
}

// A ballot gives each kept value its place. Returns how
// many there are.
static __device__ int close_up(int *values) {
  int lane = lane_id(), count = 0;
  unsigned lanes_before = (1u << lane) - 1;
#pragma unroll
  for (int k = 0; k < LOADS; k++) {
    int v[4];
#pragma unroll
    for (int j = 0; j < 4; j++)
      v[j] = values[(k * 4 + j) * 32 + lane];
    __syncwarp();
#pragma unroll
    for (int j = 0; j < 4; j++) {
      unsigned votes =
          __ballot_sync(ALL_LANES, keeps(v[j]));
      if (keeps(v[j]))
        values[count + __popc(votes & lanes_before)] =
            v[j];
      count += __popc(votes);
    }
  }
  return count;
}

static __global__ __launch_bounds__(THREADS) void pack(
    const int *in, int *out, int *kept, int n,
    Chain chain) {
  // Copies are slower if they straddle cache lines.
  __shared__ __align__(128)
      uint4 staged[THREADS * LOADS];
  int tile = take_tile(chain);
  int lane = lane_id(), warp = threadIdx.x / 32;
  uint4 *rows = &staged[warp * LOADS * 32];
  stage(rows, in,
        tile * TILE + warp * LOADS * ROW + lane * 4, n,
        (tile + 1) * TILE <= n && is_aligned(in));

  int *values = (int *)rows, count = close_up(values);
  int place = sum_before_warp<THREADS>(
      chain, tile, lane ? 0 : count);

#pragma unroll 4
  for (int i = lane - place % 32; i < count; i += 32)
    if (i >= 0) out[place + i] = values[i];
  if (tile == gridDim.x - 1 &&
      threadIdx.x == THREADS - 1)
    *kept = place + count;
}

cudaError_t tuned_pack_odd(const int *in, int *out,
                           int *kept, int n,
                           TunedScratch *scratch) {
  Chain chain;
  cudaError_t status = next_chain(scratch, &chain);
  if (status != cudaSuccess) return status;
  pack<<<(n - 1) / TILE + 1, THREADS>>>(in, out, kept,
                                        n, chain);
  return cudaGetLastError();
}

cudaError_t tuned_pack_occupancy(int *blocks) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(
      blocks, pack, THREADS, 0);
}
