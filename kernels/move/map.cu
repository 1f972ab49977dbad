// Each thread reads and writes its own index, and needs
// nothing from any other.
#include "traced.cuh"

__global__ void map_square(const T *in, T *out, int n) {
  name_phase("map");
  int i = blockIdx.x * blockDim.x + threadIdx.x;

  if (i < n) out[i] = in[i] * in[i];
}
