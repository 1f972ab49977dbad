// A map and a reduction in one kernel. The products go
// straight into shared memory, and never make the trip
// to global memory and back.
#include "traced.cuh"

__global__ void dot(const T *a, const T *b, T *out,
                    int n) {
  __shared__ T s[1024];
  name_shared(s, blockDim.x);
  int t = threadIdx.x, size = blockDim.x;
  int i = blockIdx.x * size + t;

  name_phase("multiply");
  if (i < n) s[t] = a[i] * b[i];
  __syncthreads();

  for (int d = 1; d < size; d *= 2) {
    name_phase("reduce", d);
    if (t % (2 * d) == 0 && t + d < size && i + d < n)
      s[t] = op(s[t], s[t + d]);
    __syncthreads();
  }

  if (t == 0) out[blockIdx.x] = s[0];
}
