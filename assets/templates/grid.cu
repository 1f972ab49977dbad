// A whole program: a grid of threads over a matrix.
#include <stdio.h>

const int ROWS = 4, COLS = 6;

__global__ void twice(const int *in, int *out) {
  int col = blockIdx.x * blockDim.x + threadIdx.x;
  int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row < ROWS && col < COLS) out[row * COLS + col] = 2 * in[row * COLS + col];
}

int main() {
  int m[ROWS * COLS];
  for (int i = 0; i < ROWS * COLS; i++) m[i] = i;

  int *in, *out;
  cudaMalloc(&in, sizeof m);
  cudaMalloc(&out, sizeof m);
  cudaMemcpy(in, m, sizeof m, cudaMemcpyHostToDevice);

  dim3 block(4, 2);
  dim3 grid((COLS + block.x - 1) / block.x, (ROWS + block.y - 1) / block.y);
  twice<<<grid, block>>>(in, out);

  cudaMemcpy(m, out, sizeof m, cudaMemcpyDeviceToHost);
  for (int i = 0; i < ROWS * COLS; i++) printf("%3d%s", m[i], (i + 1) % COLS ? "" : "\n");
  cudaFree(in);
  cudaFree(out);
}
