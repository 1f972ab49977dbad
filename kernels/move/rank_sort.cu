// Each player counts those who are shorter, and then
// walks to that place in the line. Every place is taken
// once, yet it is a scatter: the data picks the
// address.
#include "traced.cuh"

__global__ void find_ranks(const T *in, Index *ranks,
                           int n) {
  name_phase("rank");
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;

  // Of two equals, the earlier goes first.
  T height = in[i];
  Index rank = 0;
  for (int j = 0; j < n; j++) {
    if (j < i) rank += in[j] <= height;
    if (j > i) rank += in[j] < height;
  }
  ranks[i] = rank;
}

__global__ void place(const T *in, const Index *ranks,
                      T *out, int n) {
  name_phase("scatter");
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;

  T height = in[i];
  out[ranks[i]] = height;
}
