// Sums across a warp, and loads of four values at once.
#pragma once

#include <stdint.h>

constexpr unsigned ALL_LANES = 0xffffffff;
// The values in one load by a whole warp.
constexpr int ROW = 32 * 4;

__device__ inline int lane_id() {
  return threadIdx.x % 32;
}

__device__ inline unsigned warp_sum(unsigned v) {
#if __CUDA_ARCH__ >= 800
  return __reduce_add_sync(ALL_LANES, v);
#else
  for (int d = 16; d > 0; d /= 2)
    v += __shfl_xor_sync(ALL_LANES, v, d);
  return v;
#endif
}

// Inclusive.
__device__ inline unsigned warp_scan(unsigned v) {
#pragma unroll
  for (int d = 1; d < 32; d *= 2) {
    unsigned left = __shfl_up_sync(ALL_LANES, v, d);
    if (lane_id() >= d) v += left;
  }
  return v;
}

__device__ inline unsigned sum_of(uint4 q) {
  return q.x + q.y + q.z + q.w;
}

__host__ __device__ inline bool is_aligned(
    const void *pointer) {
  return uintptr_t(pointer) % sizeof(uint4) == 0;
}

// The slow way, for the last tile and for an array that
// is not aligned. Zeros stand past the end.
__device__ inline uint4 load_guarded(const int *in,
                                     int i, int n) {
  return make_uint4(i < n ? in[i] : 0,
                    i + 1 < n ? in[i + 1] : 0,
                    i + 2 < n ? in[i + 2] : 0,
                    i + 3 < n ? in[i + 3] : 0);
}
