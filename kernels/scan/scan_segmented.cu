// Many scans at once: a head flag starts each segment.
// It is Hillis-Steele, except that a cell stops taking
// in values once its sum reaches back to a head.
#include "traced.cuh"

__global__ void scan_segmented(const T *in,
                               const Index *heads,
                               T *out, int n) {
  __shared__ T s[1024];
  __shared__ Index done[1024];
  name_shared(s, n);
  name_shared(done, n);
  int t = threadIdx.x;

  s[t] = in[t];
  done[t] = heads[t];
  __syncthreads();

  for (int d = 1; d < n; d *= 2) {
    name_phase("scan", d);
    bool takes = t >= d && !done[t];
    T left = takes ? s[t - d] : T(0);
    Index left_done = takes ? done[t - d] : Index(0);
    __syncthreads();  // All read before any writes.

    if (takes) {
      s[t] = op(left, s[t]);
      done[t] = left_done;
    }
    __syncthreads();
  }

  out[t] = s[t];
}
