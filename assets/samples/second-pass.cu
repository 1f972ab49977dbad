// A sum in two passes.
// upsweep check second-pass.cu --as reduce --launcher sumArray
#include <cstdio>
#include <cuda.h>

#define THREADS 4

__global__ void sumKernel(float *dst, const float *src, int count) {
  __shared__ float buf[THREADS];
  float mine = 0;
  int i = blockIdx.x * THREADS + threadIdx.x;
  if (i < count) mine = src[i];
  buf[threadIdx.x] = mine;
  __syncthreads();
  for (int k = THREADS / 2; k > 0; k /= 2) {
    if (threadIdx.x < k) buf[threadIdx.x] += buf[threadIdx.x + k];
    __syncthreads();
  }
  if (threadIdx.x == 0) dst[blockIdx.x] = buf[0];
}

void sumArray(float *d_result, const float *d_values, int length) {
  dim3 block(THREADS), grid((length + THREADS - 1) / THREADS);
  float *d_partial = NULL;
  cudaMalloc(&d_partial, grid.x * sizeof(float));
  sumKernel<<<grid, block>>>(d_partial, d_values, length);
  sumKernel<<<1, block>>>(d_result, d_partial, grid.x);
  cudaDeviceSynchronize();
  cudaFree(d_partial);
}
