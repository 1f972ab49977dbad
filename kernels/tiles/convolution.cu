// A gather in two dimensions. Each thread centres the
// filter on its cell and sums the products. Cells past
// the edge count as zeros.
#include "traced.cuh"

// The filter is high × wide, and both are odd.
__global__ void convolution(const T *in,
                            const T *filter, T *out,
                            int rows, int columns,
                            int high, int wide) {
  int row = blockIdx.y * blockDim.y + threadIdx.y;
  int col = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows || col >= columns) return;

  name_phase("convolve");
  T sum = 0;
  for (int i = 0; i < high; i++)
    for (int j = 0; j < wide; j++) {
      int r = row + i - high / 2;
      int c = col + j - wide / 2;
      T cell = 0;
      if (r >= 0 && r < rows && c >= 0 && c < columns)
        cell = in[r * columns + c];
      sum += cell * filter[i * wide + j];
    }
  out[row * columns + col] = sum;
}
