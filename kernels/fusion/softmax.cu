// Two reductions and two maps in one kernel. Taking the
// maximum from every input changes no answer, and keeps
// expf() from overflowing.
#include "traced.cuh"

// One block, of at most n threads.
__global__ void softmax(const T *in, T *out, int n) {
  __shared__ T top[1024], sum[1024];
  name_shared(top, blockDim.x);
  name_shared(sum, blockDim.x);
  int t = threadIdx.x, size = blockDim.x;

  top[t] = in[t];
  for (int i = t + size; i < n; i += size)
    top[t] = max(top[t], in[i]);
  __syncthreads();
  for (int d = 1; d < size; d *= 2) {
    name_phase("maximum", d);
    if (t % (2 * d) == 0 && t + d < size)
      top[t] = max(top[t], top[t + d]);
    __syncthreads();
  }

  name_phase("exponent");
  for (int i = t; i < n; i += size)
    out[i] = expf(in[i] - top[0]);
  sum[t] = out[t];
  for (int i = t + size; i < n; i += size)
    sum[t] += out[i];
  __syncthreads();
  for (int d = 1; d < size; d *= 2) {
    name_phase("sum", d);
    if (t % (2 * d) == 0 && t + d < size)
      sum[t] += sum[t + d];
    __syncthreads();
  }

  name_phase("divide");
  for (int i = t; i < n; i += size)
    out[i] /= sum[0];
}
