// Each thread adds its value to the bin that its key names.
// upsweep check scatter-add.cu --as none
__global__ void addToBins(const int *values, const int *keys, int *bins, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;

    int key = keys[i];
    bins[key] += values[i];
}
