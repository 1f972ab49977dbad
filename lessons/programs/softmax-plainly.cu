// Softmax, straight from its definition.
#include <stdio.h>

__global__ void softmax(float *in, float *power,
                        float *out, int n) {
  int i = threadIdx.x;
  power[i] = expf(in[i]);
  __syncthreads();

  float sum = 0;
  for (int j = 0; j < n; j++) sum += power[j];
  out[i] = power[i] / sum;
}

int main() {
  float scores[] = {87, 89, 86, 88};
  float *in, *power, *out;
  cudaMalloc(&in, sizeof scores);
  cudaMalloc(&power, sizeof scores);
  cudaMalloc(&out, sizeof scores);
  cudaMemcpy(in, scores, sizeof scores,
             cudaMemcpyHostToDevice);
  softmax<<<1, 4>>>(in, power, out, 4);
  cudaMemcpy(scores, out, sizeof scores,
             cudaMemcpyDeviceToHost);
  for (float share : scores) printf("%g ", share);
}
