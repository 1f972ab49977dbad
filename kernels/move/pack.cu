// Keep some elements, with no gaps between them. Flag
// those that stay. An exclusive scan of the flags then
// counts the kept ones before each: its new address.
#include "traced.cuh"

enum { ODD = 1, EVEN, NONZERO, ABOVE };

__global__ void pack_flag(const T *in, Index *flags,
                          int n, int test, int limit) {
  name_phase("flag");
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;

  if (test == ODD) flags[i] = Index(in[i]) & 1;
  if (test == EVEN) flags[i] = (Index(in[i]) & 1) == 0;
  if (test == NONZERO) flags[i] = in[i] != 0;
  if (test == ABOVE) flags[i] = in[i] > limit;
}

__global__ void pack_scatter(const T *in,
                             const Index *flags,
                             const Index *address,
                             T *out, int n) {
  name_phase("scatter");
  int i = blockIdx.x * blockDim.x + threadIdx.x;

  if (i < n && flags[i]) {
    T value = in[i];
    out[address[i]] = value;
  }
}
