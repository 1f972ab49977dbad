// The largest of n numbers, padded with the identity of max.
// upsweep check max-identity-mended.cu --as reduce --op max --block 8
#include <limits.h>

#define MAX(a, b) ((a) > (b) ? (a) : (b))

__global__ void findMax(int n, int *arr, int *result) {
    __shared__ int best[8];
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;

    best[t] = i < n ? arr[i] : INT_MIN;
    __syncthreads();

    for (int half = 4; half > 0; half /= 2) {
        if (t < half) best[t] = MAX(best[t], best[t + half]);
        __syncthreads();
    }
    if (t == 0) atomicMax(result, best[0]);
}
