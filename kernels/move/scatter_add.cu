// A scatter with a fixed shape: each thread adds its
// value to its own cell and to both neighbours. Three
// threads want each cell, so the additions are atomic.
#include "traced.cuh"

// out starts as zeros.
__global__ void scatter_add(const T *in, T *out,
                            int n) {
  name_phase("scatter");
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;

  T value = in[i];
  for (int to = i - 1; to <= i + 1; to++)
    if (to >= 0 && to < n) atomicAdd(&out[to], value);
}
