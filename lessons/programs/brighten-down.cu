// x runs down a column.
__global__ void brighten(int *in, int *out, int rows,
                         int columns) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  int col = blockIdx.y * blockDim.y + threadIdx.y;
  int at = row * columns + col;
  if (row < rows && col < columns)
    out[at] = in[at] + 10;
}

int main() {
  const int rows = 16, columns = 16;
  int pixels[rows * columns], *in, *out;
  for (int i = 0; i < rows * columns; i++)
    pixels[i] = i % 10;
  cudaMalloc(&in, sizeof pixels);
  cudaMalloc(&out, sizeof pixels);
  cudaMemcpy(in, pixels, sizeof pixels,
             cudaMemcpyHostToDevice);

  dim3 block(16, 16);
  dim3 grid((rows + block.x - 1) / block.x,
            (columns + block.y - 1) / block.y);
  brighten<<<grid, block>>>(in, out, rows, columns);
  cudaDeviceSynchronize();
}
