// Each thread adds two numbers as it loads.
// upsweep check second-load.cu --as reduce --block 4 --items 2
__global__ void reduce(unsigned *in, unsigned *out, unsigned n) {
  extern __shared__ unsigned s[];
  unsigned t = threadIdx.x;
  unsigned i = blockIdx.x * (blockDim.x * 2) + t;

  s[t] = i < n ? in[i] + in[i + blockDim.x] : 0;
  __syncthreads();

  for (unsigned d = blockDim.x / 2; d > 0; d >>= 1) {
    if (t < d) s[t] += s[t + d];
    __syncthreads();
  }
  if (t == 0) out[blockIdx.x] = s[0];
}
