// An inclusive scan that reads and writes each value
// once. A tile waits in registers while its block looks
// back, so tiles are as large as registers allow: the
// more bytes in flight, the less the wait matters.
#include "chain.cuh"

constexpr int THREADS = 384;
constexpr int LARGE_LOADS = 16, SMALL_LOADS = 6;
constexpr int SMALL_INPUT = 1 << 21;

static __device__ void store_guarded(int *out, int i,
                                     int n, uint4 q) {
  if (i < n) out[i] = q.x;
  if (i + 1 < n) out[i + 1] = q.y;
  if (i + 2 < n) out[i + 2] = q.z;
  if (i + 3 < n) out[i + 3] = q.w;
}

// Scans one row, and moves `carry` past it.
static __device__ uint4 scan_row(uint4 q,
                                 unsigned &carry) {
  q.y += q.x;
  q.z += q.y;
  q.w += q.z;
  unsigned through = warp_scan(q.w);
  unsigned before = carry + through - q.w;
  carry += __shfl_sync(ALL_LANES, through, 31);
  return make_uint4(before + q.x, before + q.y,
                    before + q.z, before + q.w);
}

// Each warp owns LOADS rows, one after another. The
// streaming loads and stores tell the cache that no
// value will be needed again.
template <int LOADS>
static __device__ void scan_whole_tile(const int *in,
                                       int *out, int i,
                                       Chain chain,
                                       int tile) {
  uint4 q[LOADS];
  unsigned sum = 0;
#pragma unroll
  for (int k = 0; k < LOADS; k++)
    q[k] = __ldcs((const uint4 *)&in[i + k * ROW]);
#pragma unroll
  for (int k = 0; k < LOADS; k++)
    sum += sum_of(q[k]);

  unsigned carry =
      sum_before_warp<THREADS>(chain, tile, sum);
#pragma unroll
  for (int k = 0; k < LOADS; k++)
    __stcs((uint4 *)&out[i + k * ROW],
           scan_row(q[k], carry));
}

// It reads twice, which keeps its guards from taking
// registers that the whole tiles need.
template <int LOADS>
static __device__ void scan_awkward_tile(const int *in,
                                         int *out,
                                         int i, int n,
                                         Chain chain,
                                         int tile) {
  int rows =
      min(LOADS, (n - i / ROW * ROW + ROW - 1) / ROW);
  unsigned sum = 0;
#pragma unroll 8
  for (int k = 0; k < rows; k++)
    sum += sum_of(load_guarded(in, i + k * ROW, n));

  unsigned carry =
      sum_before_warp<THREADS>(chain, tile, sum);
#pragma unroll 4
  for (int k = 0; k < rows; k++) {
    uint4 q = load_guarded(in, i + k * ROW, n);
    store_guarded(out, i + k * ROW, n,
                  scan_row(q, carry));
  }
}

template <int LOADS>
static __global__ __launch_bounds__(
    THREADS, 2) void scan(const int *__restrict__ in,
                          int *__restrict__ out, int n,
                          Chain chain) {
  constexpr int TILE = THREADS * LOADS * 4;
  int tile = take_tile(chain), warp = threadIdx.x / 32;
  int i =
      tile * TILE + warp * LOADS * ROW + lane_id() * 4;
  if ((tile + 1) * TILE <= n && is_aligned(in) &&
      is_aligned(out))
    scan_whole_tile<LOADS>(in, out, i, chain, tile);
  else
    scan_awkward_tile<LOADS>(in, out, i, n, chain,
                             tile);
}

template <int LOADS>
static void launch(const int *in, int *out, int n,
                   Chain chain) {
  int tiles = (n - 1) / (THREADS * LOADS * 4) + 1;
  scan<LOADS><<<tiles, THREADS>>>(in, out, n, chain);
}

// A small input would make too few large tiles to give
// each multiprocessor one.
cudaError_t tuned_scan(const int *in, int *out, int n,
                       TunedScratch *scratch) {
  Chain chain;
  cudaError_t status = next_chain(scratch, &chain);
  if (status != cudaSuccess) return status;
  if (n > SMALL_INPUT)
    launch<LARGE_LOADS>(in, out, n, chain);
  else
    launch<SMALL_LOADS>(in, out, n, chain);
  return cudaGetLastError();
}

cudaError_t tuned_scan_occupancy(int *blocks) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(
      blocks, scan<LARGE_LOADS>, THREADS, 0);
}

// The small scan's tiles are the smallest of any kernel
// that looks back.
size_t tuned_scratch_size(int n) {
  size_t tiles =
      (n - 1) / (THREADS * SMALL_LOADS * 4) + 1;
  return (FIRST_STATUS_LINE + tiles) * STATUS_STRIDE *
         sizeof(Status);
}
