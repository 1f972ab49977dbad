// A sum by shuffles, in which every lane takes part.
// upsweep check inactive-lane-mended.cu --as reduce --block 32
#define FULL_MASK 0xffffffff

__inline__ __device__ int warpSum(unsigned mask, int val) {
  for (int offset = warpSize / 2; offset > 0; offset /= 2)
    val += __shfl_down_sync(mask, val, offset);
  return val;
}

__global__ void sum(const int *in, int *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int total = warpSum(FULL_MASK, i < n ? in[i] : 0);
  if (threadIdx.x == 0) atomicAdd(out, total);
}
