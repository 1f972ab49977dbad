// A sum in blocks of eight threads.
// upsweep check guarded-barrier.cu --as reduce --block 8
#define BLOCK 8

__global__ void blockSum(const int *d_in, int *d_out, int len) {
  __shared__ int cache[BLOCK];
  int t = threadIdx.x;
  int gid = blockIdx.x * blockDim.x + t;

  cache[t] = gid < len ? d_in[gid] : 0;
  __syncthreads();

  if (gid < len) {
    for (int s = BLOCK / 2; s > 0; s /= 2) {
      if (t < s) cache[t] += cache[t + s];
      __syncthreads();
    }
  }

  if (t == 0) d_out[blockIdx.x] = cache[0];
}
