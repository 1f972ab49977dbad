// Sklansky's inclusive scan. Two scanned halves become
// one when every cell of the right half takes in the
// last cell of the left. Nobody writes that cell in the
// same step, so one buffer is enough.
#include "traced.cuh"

__global__ void sklansky(const T *in, T *out, int n) {
  __shared__ T s[1024];
  name_shared(s, n);
  int t = threadIdx.x;

  for (int i = t; i < n; i += blockDim.x)
    s[i] = in[i];
  __syncthreads();

  for (int d = 1; d < n; d *= 2) {
    name_phase("scan", d);
    int last = t / d * 2 * d + d - 1;
    int i = last + 1 + t % d;
    if (i < n) s[i] = op(s[last], s[i]);
    __syncthreads();
  }

  for (int i = t; i < n; i += blockDim.x)
    out[i] = s[i];
}
