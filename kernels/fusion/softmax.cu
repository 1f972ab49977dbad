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
  T e = expf(in[t] - top[0]);
  sum[t] = e;
  for (int i = t + size; i < n; i += size)
    sum[t] += expf(in[i] - top[0]);
  __syncthreads();
  for (int d = 1; d < size; d *= 2) {
    name_phase("sum", d);
    if (t % (2 * d) == 0 && t + d < size)
      sum[t] += sum[t + d];
    __syncthreads();
  }

  name_phase("divide");
  out[t] = e / sum[0];
  for (int i = t + size; i < n; i += size)
    out[i] = expf(in[i] - top[0]) / sum[0];
}
