// A whole program: a block sums in shared memory.
#include <stdio.h>

const int N = 8;  // A power of two.

__global__ void sum(const int *in, int *total) {
  __shared__ int s[N];
  int t = threadIdx.x;
  s[t] = in[t];
  __syncthreads();
  for (int d = N / 2; d > 0; d /= 2) {
    if (t < d) s[t] += s[t + d];
    __syncthreads();
  }
  if (t == 0) *total = s[0];
}

int main() {
  int numbers[N] = {3, 1, 7, 0, 4, 1, 6, 3};
  int answer;

  int *in, *total;
  cudaMalloc(&in, sizeof numbers);
  cudaMalloc(&total, sizeof answer);
  cudaMemcpy(in, numbers, sizeof numbers, cudaMemcpyHostToDevice);

  sum<<<1, N>>>(in, total);

  cudaMemcpy(&answer, total, sizeof answer, cudaMemcpyDeviceToHost);
  printf("%d\n", answer);
  cudaFree(in);
  cudaFree(total);
}
