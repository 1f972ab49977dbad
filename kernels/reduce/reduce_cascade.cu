// With p threads for n inputs, each first folds a piece
// of its own, in n/p steps with no barrier. One tree
// then joins the p results, in log p more.
#include "traced.cuh"

__global__ void reduce_cascade(const T *in, T *out,
                               int n) {
  __shared__ T s[1024];
  name_shared(s, blockDim.x);
  int t = threadIdx.x, p = blockDim.x;
  int first = (long long)n * t / p;
  int end = (long long)n * (t + 1) / p;

  T sum = in[first];
  name_register(sum);
  for (int k = 1; first + k < end; k++) {
    name_phase("local", "item", k);
    sum = op(sum, in[first + k]);
  }
  s[t] = sum;
  __syncthreads();

  for (int d = 1; d < p; d *= 2) {
    name_phase("reduce", d);
    int i = 2 * d * t;
    if (i + d < p) s[i] = op(s[i], s[i + d]);
    __syncthreads();
  }

  if (t == 0) out[0] = s[0];
}
