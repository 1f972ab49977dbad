// Each value names its bin. Threads with different bins
// go at once; those with the same bin take turns.
#include "traced.cuh"

// out has a cell for each bin, and starts as zeros.
__global__ void histogram(const T *in, Index *out,
                          int n) {
  name_phase("count");
  int i = blockIdx.x * blockDim.x + threadIdx.x;

  if (i < n) atomicAdd(&out[int(in[i])], 1);
}
