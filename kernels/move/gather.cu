// Each thread writes its own cell, and the data says
// where it reads. An input may be read many times, or
// never.
#include "traced.cuh"

__global__ void gather(const T *in, const Index *with,
                       T *out, int n) {
  name_phase("gather");
  int i = blockIdx.x * blockDim.x + threadIdx.x;

  if (i < n) out[i] = in[with[i]];
}
