// One thread folds the input from left to right. Each
// operation needs the one before it, so no number of
// processors can help.
#include "traced.cuh"

__global__ void reduce_serial(const T *in, T *out,
                              int n) {
  name_phase("reduce");
  T sum = in[0];
  name_register(sum);

  for (int i = 1; i < n; i++) {
    name_phase("reduce", "i =", i);
    sum = op(sum, in[i]);
  }
  out[0] = sum;
}
