// One level of Hillis-Steele, in global memory. The
// host launches it for d = 1, 2, 4..., swapping the two
// buffers: the end of a launch is the only barrier that
// holds every block.
#include "traced.cuh"

__global__ void hillis_steele_level(const T *from,
                                    T *to, int n,
                                    int d) {
  name_phase("scan", d);
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;

  if (i >= d)
    to[i] = op(from[i - d], from[i]);
  else
    to[i] = from[i];
}
