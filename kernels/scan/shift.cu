// An inclusive and an exclusive scan hold the same
// values, one cell apart. Moving them takes no work.
#include "traced.cuh"

// With heads, each segment starts from the identity.
__global__ void shift_to_exclusive(const T *in,
                                   const Index *heads,
                                   T *out, int n) {
  name_phase("shift");
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;

  if (i == 0 || (heads && heads[i]))
    out[i] = identity();
  else
    out[i] = in[i - 1];
}

__global__ void shift_to_inclusive(const T *in,
                                   const T *total,
                                   T *out, int n) {
  name_phase("shift");
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;

  if (i == n - 1)
    out[i] = *total;
  else
    out[i] = in[i + 1];
}
