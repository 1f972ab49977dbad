// A running maximum in one buffer.
// upsweep check max-scan.cu --as scan-inclusive --op max
#include <cuda_runtime.h>

__global__ void running_max(float* data, unsigned int size)
{
    extern __shared__ float sh[];
    const unsigned int i = threadIdx.x;

    sh[i] = data[i];
    __syncthreads();

    for (unsigned int step = 1; step < size; step <<= 1)
    {
        if (i >= step) sh[i] = fmaxf(sh[i], sh[i - step]);
        __syncthreads();
    }

    data[i] = sh[i];
}
