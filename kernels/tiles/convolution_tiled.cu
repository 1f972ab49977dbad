// Neighbours need nearly the same cells. So a block
// copies its tile to shared memory once, with the halo
// that the filter reaches into, and the filter itself.
#include "traced.cuh"

// The filter is high × wide, and both are odd.
__global__ void convolution_tiled(const T *in,
                                  const T *filter,
                                  T *out, int rows,
                                  int columns, int high,
                                  int wide) {
  __shared__ T tile[64 * 64], weight[32 * 32];
  int w = blockDim.x, x = threadIdx.x, y = threadIdx.y;
  int down = w + high - 1, pitch = w + wide - 1;
  name_tile(tile, down, pitch);
  name_tile(weight, high, wide);
  int top = blockIdx.y * w, left = blockIdx.x * w;

  name_phase("load");
  for (int i = y; i < down; i += w)
    for (int j = x; j < pitch; j += w) {
      int r = top + i - high / 2;
      int c = left + j - wide / 2;
      if (r >= 0 && r < rows && c >= 0 && c < columns)
        tile[i * pitch + j] = in[r * columns + c];
      else
        tile[i * pitch + j] = 0;
    }
  for (int k = y * w + x; k < high * wide; k += w * w)
    weight[k] = filter[k];
  __syncthreads();
  if (top + y >= rows || left + x >= columns) return;

  name_phase("convolve");
  T sum = 0;
  for (int i = 0; i < high; i++)
    for (int j = 0; j < wide; j++) {
      int at = (y + i) * pitch + x + j;
      sum += tile[at] * weight[i * wide + j];
    }
  out[(top + y) * columns + left + x] = sum;
}
