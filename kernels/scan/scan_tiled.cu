// A scan too large for one block. Each block scans its
// tile and notes the tile's sum. The host scans those
// sums in the same way, and a last launch adds to each
// tile the sum of all before it.
#include "traced.cuh"

__global__ void scan_tiles(const T *in, T *out, T *sums,
                           int n) {
  __shared__ T s[1024];
  name_shared(s, blockDim.x);
  int t = threadIdx.x, size = blockDim.x;
  int i = blockIdx.x * size + t;

  if (i < n) s[t] = in[i];
  __syncthreads();

  // Sklansky's scan, which needs only one buffer.
  for (int d = 1; d < size; d *= 2) {
    name_phase("scan", d);
    int last = t / d * d - 1;
    if ((t & d) && i < n) s[t] = op(s[last], s[t]);
    __syncthreads();
  }

  if (i < n) out[i] = s[t];
  bool ends_tile =
      i == n - 1 || (i < n && t == size - 1);
  if (sums && ends_tile) sums[blockIdx.x] = s[t];
}

__global__ void add_back(T *out, const T *sums, int n) {
  name_phase("add back");
  int tile = blockIdx.x;
  int i = tile * blockDim.x + threadIdx.x;

  if (tile > 0 && i < n)
    out[i] = op(sums[tile - 1], out[i]);
}
