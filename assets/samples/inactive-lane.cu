// A sum by shuffles.
// upsweep check inactive-lane.cu --as reduce --block 32
#define FULL_MASK 0xffffffff

__inline__ __device__ int warpSum(unsigned mask, int val) {
  for (int offset = warpSize / 2; offset > 0; offset /= 2)
    val += __shfl_down_sync(mask, val, offset);
  return val;
}

__global__ void sum(const int *in, int *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned mask = __ballot_sync(FULL_MASK, i < n);
  if (i < n) {
    int total = warpSum(mask, in[i]);
    if (threadIdx.x == 0) atomicAdd(out, total);
  }
}
