// Blelloch's exclusive scan, with m / 2 threads. The
// tree needs a power of two, m, so the n inputs are
// padded with the identity.
#include "traced.cuh"

__global__ void blelloch(const T *in, T *out, T *total,
                         int n, int m) {
  __shared__ T s[1024];
  name_shared(s, m);
  int t = threadIdx.x;

  for (int i = t; i < m; i += blockDim.x)
    s[i] = i < n ? in[i] : identity();
  __syncthreads();

  // Leave in each node the sum of its subtree.
  for (int d = 1; d < m; d *= 2) {
    name_phase("up-sweep", d);
    int r = 2 * d * (t + 1) - 1;
    if (r < m) s[r] = op(s[r - d], s[r]);
    __syncthreads();
  }

  // Nothing lies to the left of the root.
  name_phase("clear root");
  if (t == 0 && total) *total = s[m - 1];
  if (t == 0) s[m - 1] = identity();
  __syncthreads();

  // Give each node the sum of all to its left.
  for (int d = m / 2; d > 0; d /= 2) {
    name_phase("down-sweep", d);
    int r = 2 * d * (t + 1) - 1;
    if (r < m) {
      T left = s[r - d];
      s[r - d] = s[r];
      s[r] = op(s[r], left);
    }
    __syncthreads();
  }

  for (int i = t; i < n; i += blockDim.x)
    out[i] = s[i];
}
