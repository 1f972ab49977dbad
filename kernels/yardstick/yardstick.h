// What the benchmarks measure against and check with: CUB, and a comparison on the device.
#pragma once

#include <cuda_runtime_api.h>

#ifdef __cplusplus
extern "C" {
#endif

// CUB fails if `size` is too little.
cudaError_t yardstick_reduce(void *scratch, size_t size, const int *in, int *out, int n);
cudaError_t yardstick_scan(void *scratch, size_t size, const int *in, int *out, int n);
cudaError_t yardstick_pack_odd(void *scratch, size_t size, const int *in, int *out, int *kept,
                               int n);
cudaError_t yardstick_histogram(void *scratch, size_t size, const unsigned char *in, unsigned *bins,
                                int n);
cudaError_t yardstick_sort(void *scratch, size_t size, const unsigned *in, unsigned *out, int n);
// 300001 is 3.0.1.
int yardstick_cub_version(void);

// The plainest product, of a table and a square, where the CPU's would take too long.
cudaError_t yardstick_product(const float *a, const float *b, float *c, int rows, int side);
// Lowers `*first`, in device memory, to the first position where the arrays differ.
cudaError_t yardstick_compare(const int *a, const int *b, int n, int *first);

#ifdef __cplusplus
}
#endif
