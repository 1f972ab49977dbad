// Counts bytes, for the histogram and the sort.
//
// A block keeps 32 copies of each bin, one in each
// bank, and the lanes of a warp never share a copy. So
// no atomic waits for another, whatever the data is.
#pragma once

#include "warp.cuh"

constexpr int BINS = 256;
constexpr int COUNT_THREADS = 512, COUNT_LOADS = 4;
constexpr int COUNT_BLOCKS = 4;  // A multiprocessor.

typedef unsigned BinCopies[BINS][32];

// This picks byte 0 of a word, and one more the next.
constexpr int PICK_BYTE = 0x4440;

// Copy c counts the bytes at place c % 4 of a word.
__device__ inline void count_word(BinCopies copies,
                                  unsigned word) {
#pragma unroll
  for (int k = 0; k < 4; k++) {
    int copy = lane_id() ^ k;
    int byte =
        __byte_perm(word, 0, PICK_BYTE + copy % 4);
    atomicAdd(&copies[byte][copy], 1);
  }
}

__device__ inline void count_quad(BinCopies copies,
                                  uint4 q) {
  count_word(copies, q.x);
  count_word(copies, q.y);
  count_word(copies, q.z);
  count_word(copies, q.w);
}

// With PLACES = 4, each byte of a word has its own 256
// totals. With 1, they share them.
template <int PLACES>
__global__
__launch_bounds__(COUNT_THREADS) void count_bytes(
    const unsigned char *in, unsigned n,
    unsigned *totals) {
  __shared__ BinCopies copies;
  for (int i = threadIdx.x; i < BINS * 32;
       i += COUNT_THREADS)
    copies[i / 32][i % 32] = 0;
  __syncthreads();

  // Fewer than 16 bytes at each end are not aligned.
  unsigned head = min(n, unsigned(-uintptr_t(in) % 16));
  int quads = (n - head) / 16;
  const uint4 *body = (const uint4 *)(in + head);
  int i = blockIdx.x * COUNT_THREADS + threadIdx.x;
  int step = gridDim.x * COUNT_THREADS;
  unsigned odd = i < head ? i : i + quads * 16u;
  if (odd < n) atomicAdd(&copies[in[odd]][odd % 4], 1);

  for (; i + (COUNT_LOADS - 1) * step < quads;
       i += COUNT_LOADS * step) {
    uint4 q[COUNT_LOADS];
#pragma unroll
    for (int k = 0; k < COUNT_LOADS; k++)
      q[k] = __ldg(&body[i + k * step]);
#pragma unroll
    for (int k = 0; k < COUNT_LOADS; k++)
      count_quad(copies, q[k]);
  }
  for (; i < quads; i += step)
    count_quad(copies, __ldg(&body[i]));
  __syncthreads();

  for (int t = threadIdx.x; t < PLACES * BINS;
       t += COUNT_THREADS) {
    int bin = t / PLACES;
    unsigned sum = 0;
#pragma unroll
    for (int k = 0; k < 32; k += PLACES)
      sum += copies[bin][(t + k) % 32];
    if (sum)
      atomicAdd(&totals[t % PLACES * BINS + bin], sum);
  }
}

// Adds to `totals`.
template <int PLACES>
void launch_count(const void *in, unsigned bytes,
                  unsigned *totals,
                  int multiprocessors) {
  constexpr int ROUND =
      COUNT_THREADS * COUNT_LOADS * 16;
  int blocks = min(int((bytes - 1) / ROUND + 1),
                   multiprocessors * COUNT_BLOCKS);
  count_bytes<PLACES><<<blocks, COUNT_THREADS>>>(
      (const unsigned char *)in, bytes, totals);
}
