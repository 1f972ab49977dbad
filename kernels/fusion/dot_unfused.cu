// The map half of a dot product, on its own. It writes
// every product to global memory, for a second launch
// to read back and reduce.
#include "traced.cuh"

__global__ void multiply(const T *a, const T *b,
                         T *products, int n) {
  name_phase("multiply");
  int i = blockIdx.x * blockDim.x + threadIdx.x;

  if (i < n) products[i] = a[i] * b[i];
}
