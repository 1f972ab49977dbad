// The tiled product reads shared memory twice for each
// multiply-add. Here a thread makes a 4 x 4 patch of
// results, so 8 reads serve 16 multiply-adds.
#include "rungs.h"

constexpr int W = 16, PATCH = 4, SIDE = W * PATCH;

static __global__ void product(const float *a,
                               const float *b, float *c,
                               int rows, int inner,
                               int columns) {
  __shared__ float tile_a[SIDE][W], tile_b[W][SIDE];
  int x = threadIdx.x, y = threadIdx.y;
  int top = blockIdx.y * SIDE + y;
  int left = blockIdx.x * SIDE + x;
  float sums[PATCH][PATCH] = {};

  for (int k0 = 0; k0 < inner; k0 += W) {
    for (int i = 0; i < PATCH; i++) {
      int row = top + i * W, col = left + i * W;
      tile_a[y + i * W][x] =
          row < rows && k0 + x < inner
              ? a[row * inner + k0 + x]
              : 0;
      tile_b[y][x + i * W] =
          k0 + y < inner && col < columns
              ? b[(k0 + y) * columns + col]
              : 0;
    }
    __syncthreads();

    for (int k = 0; k < W; k++)
      for (int i = 0; i < PATCH; i++)
        for (int j = 0; j < PATCH; j++)
          sums[i][j] += tile_a[y + i * W][k] *
                        tile_b[k][x + j * W];
    __syncthreads();
  }

  for (int i = 0; i < PATCH; i++)
    for (int j = 0; j < PATCH; j++) {
      int row = top + i * W, col = left + j * W;
      if (row < rows && col < columns)
        c[row * columns + col] = sums[i][j];
    }
}

cudaError_t product_patches(const float *a,
                            const float *b, float *c,
                            int rows, int inner,
                            int columns) {
  dim3 grid((columns - 1) / SIDE + 1,
            (rows - 1) / SIDE + 1);
  product<<<grid, dim3(W, W)>>>(a, b, c, rows, inner,
                                columns);
  return cudaGetLastError();
}
