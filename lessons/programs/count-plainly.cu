// A histogram with no atomics.
#include <stdio.h>

__global__ void count(int *in, int *bins) {
  int i = threadIdx.x;
  bins[in[i]] += 1;
}

int main() {
  int values[] = {2, 0, 3, 2, 1, 2, 0, 3}, counts[4];
  int *in, *bins;
  cudaMalloc(&in, sizeof values);
  cudaMalloc(&bins, sizeof counts);
  cudaMemcpy(in, values, sizeof values,
             cudaMemcpyHostToDevice);
  cudaMemset(bins, 0, sizeof counts);
  count<<<1, 8>>>(in, bins);
  cudaMemcpy(counts, bins, sizeof counts,
             cudaMemcpyDeviceToHost);
  for (int count : counts) printf("%d ", count);
}
