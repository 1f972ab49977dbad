// A tree of neighbours: pairs, then pairs of pairs.
// The values keep their order from left to right. With
// each step the busy threads are twice as far apart,
// and the rest have nothing to do.
#include "traced.cuh"

__global__ void reduce_interleaved(const T *in, T *out,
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
    if (t % (2 * d) == 0 && t + d < count)
      s[t] = op(s[t], s[t + d]);
    __syncthreads();
  }

  if (t == 0) out[blockIdx.x] = s[0];
}
