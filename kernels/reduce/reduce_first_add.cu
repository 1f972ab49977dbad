// In the other trees, half the threads load a value and
// never work. Here each loads two and combines them on
// the way in, so half as many threads are needed.
#include "traced.cuh"

// The block's size is a power of two.
__global__ void reduce_first_add(const T *in, T *out,
                                 int n) {
  __shared__ T s[1024];
  name_shared(s, blockDim.x);
  int t = threadIdx.x, size = blockDim.x;
  int i = blockIdx.x * 2 * size + t;

  name_phase("first add", size);
  if (i + size < n)
    s[t] = op(in[i], in[i + size]);
  else if (i < n)
    s[t] = in[i];
  __syncthreads();

  for (int d = size / 2; d > 0; d /= 2) {
    name_phase("reduce", d);
    if (t < d && i + d < n) s[t] = op(s[t], s[t + d]);
    __syncthreads();
  }

  if (t == 0) out[blockIdx.x] = s[0];
}
