// Each block counts into bins of its own, in shared
// memory. A thread then waits only for its own block,
// and a global bin gets one addition from each block.
#include "traced.cuh"

// out has a cell for each bin, and starts as zeros.
__global__ void histogram_private(const T *in,
                                  Index *out, int n,
                                  int bins) {
  __shared__ Index own[4096];
  name_shared(own, bins);
  int t = threadIdx.x, size = blockDim.x;
  int i = blockIdx.x * size + t;

  name_phase("clear");
  for (int b = t; b < bins; b += size)
    own[b] = 0;
  __syncthreads();

  name_phase("count");
  if (i < n) atomicAdd(&own[int(in[i])], 1);
  __syncthreads();

  name_phase("merge");
  for (int b = t; b < bins; b += size)
    atomicAdd(&out[b], own[b]);
}
