// Private bins, with many bytes for each thread. A
// block clears and merges its bins once for thousands
// of bytes, where it did so once for each 256.
#include "rungs.h"

constexpr int BINS = 256, BLOCKS_A_MULTIPROCESSOR = 8;

// A thread for each bin.
static __global__ void count(const unsigned char *in,
                             unsigned *bins, int n) {
  __shared__ unsigned own[BINS];
  int t = threadIdx.x;
  own[t] = 0;
  __syncthreads();

  for (int i = blockIdx.x * BINS + t; i < n;
       i += gridDim.x * BINS)
    atomicAdd(&own[in[i]], 1);
  __syncthreads();

  atomicAdd(&bins[t], own[t]);
}

cudaError_t histogram_coarse(const unsigned char *in,
                             unsigned *bins, int n,
                             int multiprocessors) {
  int blocks =
      min((n - 1) / BINS + 1,
          multiprocessors * BLOCKS_A_MULTIPROCESSOR);
  cudaMemsetAsync(bins, 0, BINS * sizeof *bins);
  count<<<blocks, BINS>>>(in, bins, n);
  return cudaGetLastError();
}
