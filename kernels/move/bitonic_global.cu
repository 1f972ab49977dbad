// The bitonic network for more than one block can hold.
// It sorts in global memory, with a launch for each
// layer of comparisons.
#include "traced.cuh"

__global__ void bitonic_copy(const T *in, T *out,
                             int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = in[i];
}

// A thread for each pair. The smaller goes left.
__global__ void bitonic_layer(T *s, int n, int run,
                              int d) {
  name_phase(run < n ? "halves" : "merge",
             2 * d == run ? "mirror" : "stride",
             2 * d == run ? run : d);
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  int i = t / d * 2 * d + t % d;
  int j = 2 * d == run ? i ^ (run - 1) : i + d;
  if (j >= n) return;

  T left = s[i], right = s[j];
  s[i] = min(left, right);
  s[j] = max(right, left);
}
