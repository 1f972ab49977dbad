// All the work is in count_bytes.cuh, which the sort
// also uses.
#include "count_bytes.cuh"
#include "tuned.h"

cudaError_t tuned_histogram(const unsigned char *in,
                            unsigned *bins, int n,
                            int multiprocessors) {
  cudaMemsetAsync(bins, 0, BINS * sizeof *bins);
  launch_count<1>(in, n, bins, multiprocessors);
  return cudaGetLastError();
}

cudaError_t tuned_histogram_occupancy(int *blocks) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(
      blocks, count_bytes<1>, COUNT_THREADS, 0);
}
