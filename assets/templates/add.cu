// A whole program: one thread for each pair of numbers.
#include <stdio.h>

__global__ void add(const int *a, const int *b, int *c, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) c[i] = a[i] + b[i];
}

int main() {
  const int n = 6, threads = 4;
  int a[n] = {3, 1, 7, 0, 4, 1};
  int b[n] = {10, 20, 30, 40, 50, 60};
  int c[n];

  int *dev_a, *dev_b, *dev_c;
  cudaMalloc(&dev_a, sizeof a);
  cudaMalloc(&dev_b, sizeof b);
  cudaMalloc(&dev_c, sizeof c);
  cudaMemcpy(dev_a, a, sizeof a, cudaMemcpyHostToDevice);
  cudaMemcpy(dev_b, b, sizeof b, cudaMemcpyHostToDevice);

  int blocks = (n + threads - 1) / threads;
  add<<<blocks, threads>>>(dev_a, dev_b, dev_c, n);

  cudaMemcpy(c, dev_c, sizeof c, cudaMemcpyDeviceToHost);
  for (int i = 0; i < n; i++) printf("%d ", c[i]);
  printf("\n");
  cudaFree(dev_a);
  cudaFree(dev_b);
  cudaFree(dev_c);
}
