// The lanes of a warp can read each other's registers,
// with no shared memory and no barrier. Each warp folds
// its own values; the first then folds the warps'.
#include "traced.cuh"

// Leaves the fold of the first `count` lanes in lane 0.
__device__ void warp_reduce(T &v, int count) {
  int lane = threadIdx.x % 32;
  int width = min(32, int(blockDim.x));
  unsigned mask = 0xffffffff >> (32 - width);

  for (int d = width / 2; d > 0; d /= 2) {
    name_phase("shuffle", d);
    T other = __shfl_down_sync(mask, v, d, width);
    if (lane < d && lane + d < count) v = op(v, other);
  }
}

// The block's size is a power of two.
__global__ void reduce_shuffle(const T *in, T *out,
                               int n) {
  __shared__ T sums[32];
  name_shared(sums, (blockDim.x + 31) / 32);
  int t = threadIdx.x, size = blockDim.x;
  int first = blockIdx.x * size;
  int count = min(size, n - first);

  T v = t < count ? in[first + t] : identity();
  name_register(v);
  warp_reduce(v, count - t / 32 * 32);

  if (size > 32) {
    if (t % 32 == 0) sums[t / 32] = v;
    __syncthreads();

    int warps = (count + 31) / 32;
    if (t < warps) v = sums[t];
    if (t < 32) warp_reduce(v, warps);
  }

  if (t == 0) out[blockIdx.x] = v;
}
