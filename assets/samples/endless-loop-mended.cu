// A tree of neighbours, whose stride starts at 1.
// upsweep check endless-loop-mended.cu --as reduce
__global__ void sumInPlace(int *a, int N) {
    int id = threadIdx.x;
    int stride = 1;

    while (stride < N) {
        if ((id & (2 * stride - 1)) == 0 && id + stride < N)
            a[id] = a[id] + a[id + stride];
        __syncthreads();
        stride *= 2;
    }
}
