// The turn is made in shared memory, so a warp both
// reads and writes global memory along a row. But it
// reads a column of the tile, which is all in one bank.
#include "traced.cuh"

// in is rows × columns, and out is columns × rows.
__global__ void transpose_tiled(const T *in, T *out,
                                int rows, int columns) {
  __shared__ T tile[32 * 32];
  int w = blockDim.x, x = threadIdx.x, y = threadIdx.y;
  name_tile(tile, w, w);
  int top = blockIdx.y * w, left = blockIdx.x * w;

  name_phase("load");
  int from = (top + y) * columns + left + x;
  if (top + y < rows && left + x < columns)
    tile[y * w + x] = in[from];
  __syncthreads();

  name_phase("store");
  int to = (left + y) * rows + top + x;
  if (left + y < columns && top + x < rows)
    out[to] = tile[x * w + y];
}
