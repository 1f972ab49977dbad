// Hillis and Steele's inclusive scan. Every cell takes
// in the cell d places to its left, and d doubles: few
// steps, but nearly every thread works in each.
#include "traced.cuh"

__global__ void hillis_steele(const T *in, T *out,
                              int n) {
  // Two buffers, or a thread could overwrite a cell
  // that its neighbour has yet to read.
  __shared__ T ping[1024], pong[1024];
  name_shared(ping, n);
  name_shared(pong, n);
  T *from = ping, *to = pong;
  int t = threadIdx.x;

  from[t] = in[t];
  __syncthreads();

  for (int d = 1; d < n; d *= 2) {
    name_phase("scan", d);
    if (t >= d)
      to[t] = op(from[t - d], from[t]);
    else
      to[t] = from[t];
    __syncthreads();

    T *written = to;
    to = from;
    from = written;
  }

  out[t] = from[t];
}
