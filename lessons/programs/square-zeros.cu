// Why does this print only zeros?
#include <stdio.h>

__global__ void square(int *in, int *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = in[i] * in[i];
}

int main() {
  const int n = 6, threads = 4;
  int numbers[n] = {3, 5, 7, 2, 4, 6}, squares[n] = {};
  size_t bytes = n * sizeof(int);

  int *in, *out;
  cudaMalloc(&in, bytes);
  cudaMalloc(&out, bytes);
  cudaMemcpy(in, numbers, bytes,
             cudaMemcpyHostToDevice);

  int blocks = (n + threads - 1) / threads;
  square<<<blocks, threads>>>(numbers, out, n);

  cudaMemcpy(squares, out, bytes,
             cudaMemcpyDeviceToHost);
  for (int i = 0; i < n; i++) printf("%d ", squares[i]);
  cudaFree(in);
  cudaFree(out);
}
