// Blocks cannot wait for each other, so each reduces
// its own tile to one value. The host then launches
// this again on those values, until one is left.
#include "traced.cuh"

__global__ void reduce_tiled(const T *in, T *out, int n,
                             int items) {
  __shared__ T s[1024];
  name_shared(s, blockDim.x);
  int t = threadIdx.x, size = blockDim.x;

  // t is the local index, and i the global one.
  int i = (blockIdx.x * size + t) * items;
  if (i < n) {
    T sum = in[i];
    for (int k = 1; k < items && i + k < n; k++)
      sum = op(sum, in[i + k]);
    s[t] = sum;
  }
  __syncthreads();

  for (int d = 1; d < size; d *= 2) {
    name_phase("reduce", d);
    bool has_partner =
        t + d < size && i + d * items < n;
    if (t % (2 * d) == 0 && has_partner)
      s[t] = op(s[t], s[t + d]);
    __syncthreads();
  }

  if (t == 0) out[blockIdx.x] = s[0];
}
