// Four bits a pass, so 8 passes for 32. Each warp
// counts the digits in its own stretch of keys. One
// scan of all the counts, digit by digit, then tells
// each warp where its keys with each digit go.
#include "rungs.h"
#include "tuned/warp.cuh"

constexpr int BITS = 4, DIGITS = 1 << BITS;
constexpr int STRETCH = 1024;

// A block is one warp. Without `out` it only counts.
static __global__ void deal(const unsigned *in,
                            int *counts, unsigned *out,
                            int n, int shift) {
  __shared__ int places[DIGITS];
  int lane = threadIdx.x;
  int cell = lane * gridDim.x + blockIdx.x;
  if (lane < DIGITS)
    places[lane] = out && cell ? counts[cell - 1] : 0;
  __syncwarp();

  int end = min(n, int(blockIdx.x + 1) * STRETCH);
  for (int i = blockIdx.x * STRETCH; i < end; i += 32) {
    unsigned lanes =
        __ballot_sync(ALL_LANES, i + lane < end);
    if (i + lane < end) {
      unsigned key = in[i + lane];
      int digit = key >> shift & (DIGITS - 1);
      unsigned peers = __match_any_sync(lanes, digit);
      int ahead = __popc(peers & ((1u << lane) - 1));
      int first = places[digit];
      __syncwarp(lanes);
      if (out) out[first + ahead] = key;
      if (!ahead) places[digit] += __popc(peers);
    }
    __syncwarp();
  }
  if (!out && lane < DIGITS)
    counts[cell] = places[lane];
}

cudaError_t sort_by_digit(const unsigned *in,
                          unsigned *out, int n,
                          void *memory,
                          TunedScratch *scratch) {
  int warps = (n - 1) / STRETCH + 1;
  int cells = warps * DIGITS;
  int *counts = (int *)memory, *sums = counts + cells;
  unsigned *spare = (unsigned *)sums + cells;
  for (int pass = 0; pass < 32 / BITS; pass++) {
    unsigned *to = pass % 2 ? out : spare;
    int shift = pass * BITS;
    deal<<<warps, 32>>>(in, counts, nullptr, n, shift);
    cudaError_t status =
        tuned_scan(counts, sums, cells, scratch);
    if (status != cudaSuccess) return status;
    deal<<<warps, 32>>>(in, sums, to, n, shift);
    in = to;
  }
  return cudaGetLastError();
}
