// The tiled transpose, with a spare cell after each row
// of the tile. Each row then starts one bank further
// on, so a column's cells are all in different banks.
#include "traced.cuh"

// in is rows × columns, and out is columns × rows.
__global__ void transpose_padded(const T *in, T *out,
                                 int rows,
                                 int columns) {
  __shared__ T tile[32 * 33];
  int w = blockDim.x, x = threadIdx.x, y = threadIdx.y;
  name_tile(tile, w, w + 1);
  int top = blockIdx.y * w, left = blockIdx.x * w;

  name_phase("load");
  int from = (top + y) * columns + left + x;
  if (top + y < rows && left + x < columns)
    tile[y * (w + 1) + x] = in[from];
  __syncthreads();

  name_phase("store");
  int to = (left + y) * rows + top + x;
  if (left + y < columns && top + x < rows)
    out[to] = tile[x * (w + 1) + y];
}
