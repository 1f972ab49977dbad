// Each thread adds its value to a bin, atomically.
// upsweep check scatter-add-mended.cu --as none
__global__ void addToBins(const int *values, const int *keys, int *bins, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;

    int key = keys[i];
    atomicAdd(&bins[key], values[i]);
}
