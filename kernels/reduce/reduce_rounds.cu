// The first idea for p threads and n inputs: a whole
// tree for every p inputs, in turn. Most threads rest
// for most of each tree, and it takes (n/p) log p.
#include "traced.cuh"

__global__ void reduce_rounds(const T *in, T *out,
                              int n) {
  __shared__ T s[1024];
  name_shared(s, blockDim.x);
  int t = threadIdx.x, p = blockDim.x;

  for (int first = 0; first < n; first += p) {
    name_phase("load", "round", first / p);
    int count = min(p, n - first);
    if (t < count) s[t] = in[first + t];
    __syncthreads();

    for (int d = 1; d < count; d *= 2) {
      name_phase("reduce", d);
      int i = 2 * d * t;
      if (i + d < count) s[i] = op(s[i], s[i + d]);
      __syncthreads();
    }

    name_phase("total", "round", first / p);
    if (t == 0 && first == 0) out[0] = s[0];
    if (t == 0 && first > 0) out[0] = op(out[0], s[0]);
    __syncthreads();
  }
}
