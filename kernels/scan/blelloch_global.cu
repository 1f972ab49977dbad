// Blelloch's scan in global memory, with a launch for
// each level and a thread for each node of that level.
#include "traced.cuh"

// Copies n cells, and pads them to m with the identity.
__global__ void tree_copy(const T *from, T *to, int n,
                          int m) {
  name_phase("copy");
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < m) to[i] = i < n ? from[i] : identity();
}

__global__ void tree_up(T *s, int nodes, int d) {
  name_phase("up-sweep", d);
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t >= nodes) return;

  int r = 2 * d * (t + 1) - 1;
  s[r] = op(s[r - d], s[r]);
}

__global__ void tree_clear_root(T *s, T *total, int m) {
  name_phase("clear root");
  if (total) *total = s[m - 1];
  s[m - 1] = identity();
}

__global__ void tree_down(T *s, int nodes, int d) {
  name_phase("down-sweep", d);
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t >= nodes) return;

  int r = 2 * d * (t + 1) - 1;
  T left = s[r - d];
  s[r - d] = s[r];
  s[r] = op(s[r], left);
}
