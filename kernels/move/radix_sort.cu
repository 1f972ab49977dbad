// Sort by one bit at a time, from the lowest. Each pass
// is a stable split: keys with a 0 go to the front and
// those with a 1 to the back, each in their old order.
#include "traced.cuh"

// A set sign bit means smaller, so that pass is turned
// round.
__global__ void radix_flag(const T *keys, Index *back,
                           int n, int bit,
                           int is_sign) {
  name_phase("flag", "bit", bit);
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;

  int mask = 1u << bit;
  if (is_sign)
    back[i] = (Index(keys[i]) & mask) == 0;
  else
    back[i] = (Index(keys[i]) & mask) != 0;
}

// `count` is the inclusive scan of `back`, and `front`
// the number of keys that go to the front.
__global__ void radix_split(const T *keys,
                            const Index *back,
                            const Index *count, T *out,
                            int n, int front, int bit) {
  name_phase("split", "bit", bit);
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;

  T key = keys[i];
  int behind = int(count[i]);
  if (back[i])
    out[front + behind - 1] = key;
  else
    out[i - behind] = key;
}
