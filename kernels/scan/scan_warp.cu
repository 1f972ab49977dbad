// Hillis-Steele in registers: each warp scans its own
// values with shuffles. The first warp then scans the
// warps' sums, and each warp adds those before it.
#include "traced.cuh"

// Scans the first `count` lanes.
__device__ void warp_scan(T &v, int count) {
  int lane = threadIdx.x % 32;
  unsigned mask = 0xffffffff >> (32 - count);

  for (int d = 1; d < count; d *= 2) {
    name_phase("shuffle", d);
    T left = __shfl_up_sync(mask, v, d);
    if (lane >= d) v = op(left, v);
  }
}

__global__ void scan_warp(const T *in, T *out, int n) {
  __shared__ T sums[32];
  name_shared(sums, (n + 31) / 32);
  int t = threadIdx.x, warp = t / 32;
  int full_warps = (n - 1) / 32;  // Before the last.

  T v = in[t];
  name_register(v);
  warp_scan(v, min(32, n - warp * 32));

  if (full_warps > 0) {
    if (t % 32 == 31) sums[warp] = v;
    __syncthreads();

    if (t < full_warps) {
      T sum = sums[t];
      name_register(sum);
      warp_scan(sum, full_warps);
      sums[t] = sum;
    }
    __syncthreads();

    name_phase("add back");
    if (warp > 0) v = op(sums[warp - 1], v);
  }

  out[t] = v;
}
