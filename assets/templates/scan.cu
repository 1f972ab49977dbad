// A kernel alone: it is tried on awkward inputs for you.
// upsweep check scan.cu --as scan-inclusive

// One block of n threads. This is right, but slow:
// see its work and span beside the textbook's.
__global__ void scan(const int *in, int *out, int n) {
  if (threadIdx.x != 0) return;
  int sum = 0;
  for (int i = 0; i < n; i++) {
    sum += in[i];
    out[i] = sum;
  }
}
