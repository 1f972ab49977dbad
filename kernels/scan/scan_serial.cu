// One thread feeds each output back in to make the
// next: the least work a scan can do, all in one chain.
#include "traced.cuh"

__global__ void scan_serial(const T *in, T *out,
                            int n) {
  name_phase("scan");
  out[0] = in[0];

  for (int i = 1; i < n; i++) {
    name_phase("scan", "i =", i);
    out[i] = op(out[i - 1], in[i]);
  }
}
