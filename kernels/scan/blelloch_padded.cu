// Blelloch's scan, free of bank conflicts. Shared
// memory has 32 banks, and strides that are powers of
// two keep landing in the same few. One spare cell
// after every 32 spreads them over all.
#include "traced.cuh"

__device__ int pad(int i) {
  return i + i / bank_count();
}

__global__ void blelloch_padded(const T *in, T *out,
                                T *total, int n,
                                int m) {
  __shared__ T s[1024 + 1024 / 2];
  name_shared(s, pad(m - 1) + 1);
  int t = threadIdx.x, root = pad(m - 1);

  for (int i = t; i < m; i += blockDim.x)
    s[pad(i)] = i < n ? in[i] : identity();
  __syncthreads();

  for (int d = 1; d < m; d *= 2) {
    name_phase("up-sweep", d);
    int i = 2 * d * (t + 1) - 1;
    int l = pad(i - d), r = pad(i);
    if (i < m) s[r] = op(s[l], s[r]);
    __syncthreads();
  }

  name_phase("clear root");
  if (t == 0 && total) *total = s[root];
  if (t == 0) s[root] = identity();
  __syncthreads();

  for (int d = m / 2; d > 0; d /= 2) {
    name_phase("down-sweep", d);
    int i = 2 * d * (t + 1) - 1;
    int l = pad(i - d), r = pad(i);
    if (i < m) {
      T left = s[l];
      s[l] = s[r];
      s[r] = op(s[r], left);
    }
    __syncthreads();
  }

  for (int i = t; i < n; i += blockDim.x)
    out[i] = s[pad(i)];
}
