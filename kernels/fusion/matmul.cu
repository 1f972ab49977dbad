// A matrix product is a dot product for each output
// cell. There are so many that each gets one thread,
// which sums its products in a register.
#include "traced.cuh"

// a is rows × inner, and b is inner × columns.
__global__ void matmul(const T *a, const T *b, T *out,
                       int rows, int inner,
                       int columns) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= rows * columns) return;
  const T *row = &a[i / columns * inner];
  const T *column = &b[i % columns];

  name_phase("multiply", "k =", 0);
  T sum = row[0] * column[0];
  name_register(sum);

  for (int k = 1; k < inner; k++) {
    name_phase("multiply-add", "k =", k);
    sum += row[k] * column[k * columns];
  }
  out[i] = sum;
}
