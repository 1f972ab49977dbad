// Each thread reads its own cell, and the data says
// where it writes. An output may be left unwritten, or
// be written by two threads at once.
#include "traced.cuh"

__global__ void scatter(const T *in, const Index *with,
                        T *out, int n) {
  name_phase("scatter");
  int i = blockIdx.x * blockDim.x + threadIdx.x;

  if (i < n) {
    T value = in[i];
    out[with[i]] = value;
  }
}
