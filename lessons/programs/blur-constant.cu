// A convolution with its filter in constant memory.
__constant__ int filter[3];

__global__ void blur(int *in, int *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  int sum = 0;
  for (int j = 0; j < 3; j++) {
    int at = i + j - 1;
    if (at >= 0 && at < n) sum += in[at] * filter[j];
  }
  out[i] = sum;
}

int main() {
  int numbers[] = {3, 1, 7, 0, 4, 1, 6, 3}, *in, *out;
  int weights[] = {1, 2, 1};
  cudaMalloc(&in, sizeof numbers);
  cudaMalloc(&out, sizeof numbers);
  cudaMemcpy(in, numbers, sizeof numbers,
             cudaMemcpyHostToDevice);
  cudaMemcpyToSymbol(filter, weights, sizeof weights);
  blur<<<2, 4>>>(in, out, 8);
  cudaDeviceSynchronize();
}
