// Brent and Kung's inclusive scan. After the up-sweep,
// some cells already hold their answer. Each passes it
// to the cell half way to the next.
#include "traced.cuh"

// m is n rounded up to a power of two.
__global__ void brent_kung(const T *in, T *out, int n,
                           int m) {
  __shared__ T s[1024];
  name_shared(s, n);
  int t = threadIdx.x;

  for (int i = t; i < n; i += blockDim.x)
    s[i] = in[i];
  __syncthreads();

  for (int d = 1; 2 * d <= n; d *= 2) {
    name_phase("up-sweep", d);
    int r = 2 * d * (t + 1) - 1;
    if (r < n) s[r] = op(s[r - d], s[r]);
    __syncthreads();
  }

  for (int d = m / 4; d > 0; d /= 2) {
    name_phase("down-sweep", d);
    int r = 2 * d * (t + 1) - 1;
    if (r + d < n) s[r + d] = op(s[r], s[r + d]);
    __syncthreads();
  }

  for (int i = t; i < n; i += blockDim.x)
    out[i] = s[i];
}
