// The top of each ladder, for any size and any
// alignment. Each is queued on the default stream.
#pragma once

#include <cuda_runtime_api.h>

#ifdef __cplusplus
extern "C" {
#endif

// Device memory that one call at a time may use. It is
// zeroed once: each launch leaves it fit for the next.
typedef struct {
  void *memory;
  size_t size;
  unsigned launches;
  int multiprocessors;
} TunedScratch;

size_t tuned_scratch_size(int n);

// n is from 1 to 2^30, and sums wrap. `kept` is in
// device memory.
cudaError_t tuned_reduce(const int *in, int *out, int n,
                         TunedScratch *scratch);
cudaError_t tuned_scan(const int *in, int *out, int n,
                       TunedScratch *scratch);
cudaError_t tuned_pack_odd(const int *in, int *out,
                           int *kept, int n,
                           TunedScratch *scratch);
cudaError_t tuned_histogram(const unsigned char *in,
                            unsigned *bins, int n,
                            int multiprocessors);

// n is from 1 to 2^29. `memory` need not be zeroed.
size_t tuned_sort_size(int n);
cudaError_t tuned_sort(const unsigned *in,
                       unsigned *out, int n,
                       void *memory,
                       int multiprocessors);

// No table has more than 2^30 cells, or a side of more
// than 2^21.
cudaError_t tuned_transpose(const float *in, float *out,
                            int rows, int columns);
cudaError_t tuned_product(const float *a,
                          const float *b, float *c,
                          int rows, int inner,
                          int columns);

// How many blocks fit on one multiprocessor.
cudaError_t tuned_reduce_occupancy(int *blocks);
cudaError_t tuned_scan_occupancy(int *blocks);
cudaError_t tuned_pack_occupancy(int *blocks);
cudaError_t tuned_histogram_occupancy(int *blocks);
cudaError_t tuned_sort_occupancy(int *blocks);
cudaError_t tuned_transpose_occupancy(int *blocks);
cudaError_t tuned_product_occupancy(int *blocks);

#ifdef __cplusplus
}
#endif
