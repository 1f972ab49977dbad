// The input holds its rows end to end, and `starts`
// says where each begins. This gives every number its
// row, which makes a list of (value, row) pairs.
#include "traced.cuh"

// `width` threads share each row.
__global__ void make_pairs(const T *in,
                           const Index *starts,
                           T *value, Index *row,
                           int rows, int width) {
  name_phase("pair");
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  int r = t / width;
  if (r >= rows) return;
  int first = int(starts[r]);
  int end = int(starts[r + 1]);

  for (int i = first + t % width; i < end; i += width) {
    row[i] = r;
    value[i] = in[i];
  }
}
