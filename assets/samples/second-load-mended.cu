// Each thread adds two numbers as it loads, if both exist.
// upsweep check second-load-mended.cu --as reduce --block 4 --items 2
__global__ void reduce(unsigned *in, unsigned *out, unsigned n) {
  extern __shared__ unsigned s[];
  unsigned t = threadIdx.x;
  unsigned i = blockIdx.x * (blockDim.x * 2) + t;

  s[t] = i < n ? in[i] : 0;
  if (i + blockDim.x < n) s[t] += in[i + blockDim.x];
  __syncthreads();

  for (unsigned d = blockDim.x / 2; d > 0; d >>= 1) {
    if (t < d) s[t] += s[t + d];
    __syncthreads();
  }
  if (t == 0) out[blockIdx.x] = s[0];
}
