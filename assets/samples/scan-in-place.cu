// Hillis-Steele in one buffer.
// upsweep check scan-in-place.cu --as scan-inclusive
#include <stdio.h>

#define MAX_N 1024

__global__ void scan(int *out, const int *in, int n) {
    __shared__ int temp[MAX_N];
    int tid = threadIdx.x;

    temp[tid] = in[tid];
    __syncthreads();

    for (int d = 1; d < n; d *= 2) {
        if (tid >= d)
            temp[tid] += temp[tid - d];
        __syncthreads();
    }

    out[tid] = temp[tid];
}

int main() {
    int h[8] = {3, 1, 7, 0, 4, 1, 6, 3}, *in, *out;
    cudaMalloc((void **)&in, sizeof(h));
    cudaMalloc((void **)&out, sizeof(h));
    cudaMemcpy(in, h, sizeof(h), cudaMemcpyHostToDevice);
    scan<<<1, 8>>>(out, in, 8);
    cudaMemcpy(h, out, sizeof(h), cudaMemcpyDeviceToHost);
    for (int i = 0; i < 8; i++) printf("%d ", h[i]);
    return 0;
}
