// A gather with a fixed shape: each thread averages its
// two neighbours. At an edge, the missing neighbour is
// the edge cell itself.
#include "traced.cuh"

__global__ void stencil(const T *in, T *out, int n) {
  name_phase("stencil");
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;

  int left = max(i - 1, 0), right = min(i + 1, n - 1);
  out[i] = (in[left] + in[right]) / 2;
}
