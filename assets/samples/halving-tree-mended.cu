// A tree that halves the block, rounding up.
// upsweep check halving-tree-mended.cu --as reduce
template <typename T>
__global__ void reduce(const T* __restrict__ g_idata, T* __restrict__ g_odata) {
  __shared__ T sdata[1024];
  int tid = threadIdx.x;
  sdata[tid] = g_idata[tid];
  __syncthreads();

  for (int left = blockDim.x; left > 1; left = (left + 1) / 2) {
    int s = (left + 1) / 2;
    if (tid + s < left) {
      sdata[tid] += sdata[tid + s];
    }
    __syncthreads();
  }

  if (tid == 0) *g_odata = sdata[0];
}
