// One test in place of two.
__global__ void brighten(int *in, int *out, int rows,
                         int columns) {
  int col = blockIdx.x * blockDim.x + threadIdx.x;
  int row = blockIdx.y * blockDim.y + threadIdx.y;
  int at = row * columns + col;
  if (at < rows * columns)
    out[at] = in[at] + 100;
}

int main() {
  const int rows = 3, columns = 6;
  int pixels[rows * columns], *in, *out;
  for (int i = 0; i < rows * columns; i++)
    pixels[i] = i;
  cudaMalloc(&in, sizeof pixels);
  cudaMalloc(&out, sizeof pixels);
  cudaMemcpy(in, pixels, sizeof pixels,
             cudaMemcpyHostToDevice);

  dim3 block(4, 2);
  dim3 grid((columns + block.x - 1) / block.x,
            (rows + block.y - 1) / block.y);
  brighten<<<grid, block>>>(in, out, rows, columns);
  cudaDeviceSynchronize();
}
