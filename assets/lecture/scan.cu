#include <cstdio>
const int N = 8;

__global__ void scan(int *x) {
  int i = threadIdx.x;
  for (int d = 1; d < N; d *= 2) {
    int left = i >= d ? x[i - d] : 0;
    __syncthreads();
    if (i >= d) x[i] += left;
    __syncthreads();
  }
}

int main() {
  int data[N] = {3, 1, 7, 0, 4, 1, 6, 3}, *x;
  cudaMallocManaged(&x, sizeof data);
  for (int i = 0; i < N; i++) x[i] = data[i];
  scan<<<1, N>>>(x);
  cudaDeviceSynchronize();
  printf("total %d\n", x[N - 1]);
  cudaFree(x);
}
