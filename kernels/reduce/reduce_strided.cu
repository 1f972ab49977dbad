// The interleaved tree again, with the work given to
// the first threads, so that whole warps rest together.
// The price: their cells lie 2d apart, and fall in the
// same banks of shared memory.
#include "traced.cuh"

__global__ void reduce_strided(const T *in, T *out,
                               int n) {
  __shared__ T s[1024];
  name_shared(s, blockDim.x);
  int t = threadIdx.x, size = blockDim.x;
  int first = blockIdx.x * size;
  int count = min(size, n - first);

  if (t < count) s[t] = in[first + t];
  __syncthreads();

  for (int d = 1; d < size; d *= 2) {
    name_phase("reduce", d);
    int i = 2 * d * t;
    if (i + d < count) s[i] = op(s[i], s[i + d]);
    __syncthreads();
  }

  if (t == 0) out[blockIdx.x] = s[0];
}
