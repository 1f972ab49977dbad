// Each value names its bin. Threads with different bins
// go at once; those with the same bin take turns.
#include "traced.cuh"

// bins starts as zeros.
__global__ void histogram(const T *in, Index *bins,
                          int n) {
  name_phase("count");
  int i = blockIdx.x * blockDim.x + threadIdx.x;

  if (i < n) atomicAdd(&bins[int(in[i])], 1);
}
