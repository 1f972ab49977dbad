// Fold the upper half onto the lower, again and again.
// Neighbouring threads use neighbouring cells: no idle
// lanes, no bank conflicts. But operands change order,
// so the operator must be commutative.
#include "traced.cuh"

// The block's size is a power of two.
__global__ void reduce_sequential(const T *in, T *out,
                                  int n) {
  __shared__ T s[1024];
  name_shared(s, blockDim.x);
  int t = threadIdx.x, size = blockDim.x;
  int first = blockIdx.x * size;
  int count = min(size, n - first);

  if (t < count) s[t] = in[first + t];
  __syncthreads();

  for (int d = size / 2; d > 0; d /= 2) {
    name_phase("reduce", d);
    if (t < d && t + d < count)
      s[t] = op(s[t], s[t + d]);
    __syncthreads();
  }

  if (t == 0) out[blockIdx.x] = s[0];
}
