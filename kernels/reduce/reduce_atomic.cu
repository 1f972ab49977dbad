// The shortest reduction to write. But atomics on one
// cell take turns, so its span is that of a serial
// loop, and their order is the hardware's to choose.
#include "traced.cuh"

// out[0] starts as the identity.
__global__ void reduce_atomic(const T *in, T *out,
                              int n) {
  name_phase("atomics");
  int i = blockIdx.x * blockDim.x + threadIdx.x;

  if (i < n) atomic_op(&out[0], in[i]);
}
