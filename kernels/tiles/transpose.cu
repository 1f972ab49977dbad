// The lanes of a warp differ in x. They read along a
// row, where cells are neighbours, but write down a
// column, where each cell is in a sector of its own.
#include "traced.cuh"

// in is rows × columns, and out is columns × rows.
__global__ void transpose(const T *in, T *out, int rows,
                          int columns) {
  name_phase("transpose");
  int row = blockIdx.y * blockDim.y + threadIdx.y;
  int col = blockIdx.x * blockDim.x + threadIdx.x;

  if (row < rows && col < columns)
    out[col * rows + row] = in[row * columns + col];
}
