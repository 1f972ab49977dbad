// A large scan: scan each block, scan the sums, add them back.
// upsweep check block-offsets.cu --as scan-inclusive --launcher scan
#include <cuda_runtime.h>

const int B = 4;

__global__ void scanBlocks(const int *in, int *out, int *sums, int n) {
  __shared__ int s[B];
  int t = threadIdx.x, i = blockIdx.x * B + t;
  s[t] = i < n ? in[i] : 0;
  for (int d = 1; d < B; d *= 2) {
    __syncthreads();
    int left = t >= d ? s[t - d] : 0;
    __syncthreads();
    s[t] += left;
  }
  if (i < n) out[i] = s[t];
  if (t == B - 1) sums[blockIdx.x] = s[t];
}

__global__ void addOffsets(int *out, const int *offsets, int n) {
  int i = blockIdx.x * B + threadIdx.x;
  int block = (i + 1) / B;
  if (i < n && block > 0) out[i] += offsets[block - 1];
}

void scan(const int *d_in, int *d_out, int n) {
  int blocks = (n + B - 1) / B;
  int *d_sums;
  cudaMalloc((void **)&d_sums, blocks * sizeof(int));
  scanBlocks<<<blocks, B>>>(d_in, d_out, d_sums, n);
  if (blocks > 1) {
    scan(d_sums, d_sums, blocks);
    addOffsets<<<blocks, B>>>(d_out, d_sums, n);
  }
  cudaFree(d_sums);
}
