// A sorting network: which cells are compared does not
// depend on the data. Sorted runs are merged in pairs,
// by comparing mirror images and then halving the gap.
#include "traced.cuh"

// Thread t's pair, in merging runs into runs of `run`.
// The smaller always goes left, so a missing cell past
// the end can stand for one that is larger than all.
__device__ void order_pair(T *s, int n, int t, int run,
                           int d) {
  int i = t / d * 2 * d + t % d;
  int j = 2 * d == run ? i ^ (run - 1) : i + d;
  if (j >= n) return;
  T left = s[i], right = s[j];
  s[i] = min(left, right);
  s[j] = max(right, left);
}

// One block, with a thread for each pair.
__global__ void bitonic_sort(const T *in, T *out,
                             int n) {
  __shared__ T s[2048];
  name_shared(s, n);
  int t = threadIdx.x, size = blockDim.x;
  for (int i = t; i < n; i += size)
    s[i] = in[i];
  __syncthreads();

  for (int run = 2; run < 2 * n; run *= 2)
    for (int d = run / 2; d > 0; d /= 2) {
      name_phase(run < n ? "halves" : "merge",
                 2 * d == run ? "mirror" : "stride",
                 2 * d == run ? run : d);
      order_pair(s, n, t, run, d);
      __syncthreads();
    }

  for (int i = t; i < n; i += size)
    out[i] = s[i];
}
