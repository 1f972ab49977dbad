// The catalog's radix sort, on the tuned scan: flag,
// scan and split, for each of 32 bits.
#include "rungs.h"

constexpr int THREADS = 256;

static __global__ void flag(const unsigned *keys,
                            int *back, int n, int bit) {
  int i = blockIdx.x * THREADS + threadIdx.x;
  if (i < n) back[i] = keys[i] >> bit & 1;
}

// `count` is the inclusive scan of the flags.
static __global__ void split(const unsigned *keys,
                             const int *count,
                             unsigned *out, int n,
                             int bit) {
  int i = blockIdx.x * THREADS + threadIdx.x;
  if (i >= n) return;
  unsigned key = keys[i];
  int front = n - count[n - 1], behind = count[i];
  out[key >> bit & 1 ? front + behind - 1
                     : i - behind] = key;
}

cudaError_t sort_by_bit(const unsigned *in,
                        unsigned *out, int n,
                        void *memory,
                        TunedScratch *scratch) {
  int *back = (int *)memory, *count = back + n;
  unsigned *spare = (unsigned *)count + n;
  int blocks = (n - 1) / THREADS + 1;
  for (int bit = 0; bit < 32; bit++) {
    unsigned *to = bit % 2 ? out : spare;
    flag<<<blocks, THREADS>>>(in, back, n, bit);
    cudaError_t status =
        tuned_scan(back, count, n, scratch);
    if (status != cudaSuccess) return status;
    split<<<blocks, THREADS>>>(in, count, to, n, bit);
    in = to;
  }
  return cudaGetLastError();
}
