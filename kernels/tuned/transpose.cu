// The padded tile again, but larger, with many cells
// for each thread: all of a thread's loads are on their
// way before it waits for the first.
#include "tuned.h"

constexpr int SIDE = 64, LINES = 8;
constexpr int THREADS = SIDE * LINES;
constexpr int CELLS = SIDE / LINES;

static __global__
__launch_bounds__(THREADS) void transpose(
    const float *__restrict__ in,
    float *__restrict__ out, int rows, int columns) {
  __shared__ float tile[SIDE][SIDE + 1];
  int x = threadIdx.x, y = threadIdx.y;
  // Blocks that run together write whole rows.
  int top = blockIdx.x * SIDE;
  int left = blockIdx.y * SIDE;

  float cells[CELLS];
#pragma unroll
  for (int k = 0; k < CELLS; k++) {
    int row = top + y + k * LINES;
    if (row < rows && left + x < columns)
      cells[k] = in[row * columns + left + x];
  }
#pragma unroll
  for (int k = 0; k < CELLS; k++)
    tile[y + k * LINES][x] = cells[k];
  __syncthreads();

#pragma unroll
  for (int k = 0; k < CELLS; k++) {
    int column = left + y + k * LINES;
    if (column < columns && top + x < rows)
      out[column * rows + top + x] =
          tile[x][y + k * LINES];
  }
}

cudaError_t tuned_transpose(const float *in, float *out,
                            int rows, int columns) {
  dim3 grid((rows - 1) / SIDE + 1,
            (columns - 1) / SIDE + 1);
  transpose<<<grid, dim3(SIDE, LINES)>>>(in, out, rows,
                                         columns);
  return cudaGetLastError();
}

cudaError_t tuned_transpose_occupancy(int *blocks) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(
      blocks, transpose, THREADS, 0);
}
