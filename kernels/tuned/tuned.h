// The top of the ladder: a reduction, a scan and a pack
// of 32-bit integers, for any n and any alignment. Sums
// wrap. Each is one launch on the default stream.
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

// n is from 1 to 2^30. `kept` is in device memory.
cudaError_t tuned_reduce(const int *in, int *out, int n,
                         TunedScratch *scratch);
cudaError_t tuned_scan(const int *in, int *out, int n,
                       TunedScratch *scratch);
cudaError_t tuned_pack_odd(const int *in, int *out,
                           int *kept, int n,
                           TunedScratch *scratch);

cudaError_t tuned_reduce_occupancy(int *blocks);
cudaError_t tuned_scan_occupancy(int *blocks);
cudaError_t tuned_pack_occupancy(int *blocks);

#ifdef __cplusplus
}
#endif
