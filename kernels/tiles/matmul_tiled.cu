// A block makes one w × w tile of the output. It copies
// a tile of a and a tile of b to shared memory, where
// w threads use each value that one of them fetched.
#include "traced.cuh"

// a is rows × inner, and b is inner × columns.
__global__ void matmul_tiled(const T *a, const T *b,
                             T *out, int rows,
                             int inner, int columns) {
  __shared__ T tile_a[32 * 32], tile_b[32 * 32];
  int w = blockDim.x, x = threadIdx.x, y = threadIdx.y;
  name_tile(tile_a, w, w);
  name_tile(tile_b, w, w);
  int row = blockIdx.y * w + y;
  int col = blockIdx.x * w + x;
  bool inside = row < rows && col < columns;
  T sum = 0;
  name_register(sum);

  for (int k0 = 0; k0 < inner; k0 += w) {
    name_phase("load", "tile", k0 / w);
    if (row < rows && k0 + x < inner)
      tile_a[y * w + x] = a[row * inner + k0 + x];
    if (k0 + y < inner && col < columns)
      tile_b[y * w + x] = b[(k0 + y) * columns + col];
    __syncthreads();  // Both tiles are whole.

    for (int k = 0; k < w && k0 + k < inner; k++) {
      name_phase("multiply-add", "k =", k0 + k);
      if (inside)
        sum += tile_a[y * w + k] * tile_b[k * w + x];
    }
    __syncthreads();  // Nobody needs them any more.
  }
  name_phase("store");
  if (inside) out[row * columns + col] = sum;
}
