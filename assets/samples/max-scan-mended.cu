// A running maximum in two buffers.
// upsweep check max-scan-mended.cu --as scan-inclusive --op max
#include <cuda_runtime.h>

__global__ void running_max(float* data, unsigned int size)
{
    extern __shared__ float sh[];
    const unsigned int i = threadIdx.x;
    float *from = sh, *to = sh + size;

    sh[i] = data[i];
    __syncthreads();

    for (unsigned int step = 1; step < size; step <<= 1)
    {
        to[i] = i >= step ? fmaxf(from[i], from[i - step]) : from[i];
        __syncthreads();
        float *written = to;
        to = from;
        from = written;
    }

    data[i] = from[i];
}
