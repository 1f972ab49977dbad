#include <cub/device/device_histogram.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>
#include <cub/version.cuh>

#include "yardstick.h"

namespace {

constexpr int THREADS = 256, BINS = 256, LARGE_SORT = 1 << 23;

struct IsOdd {
  __device__ bool operator()(int value) const {
    return value & 1;
  }
};

__global__ void compare(const int *a, const int *b, int n, int *first) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && a[i] != b[i]) atomicMin(first, i);
}

__global__ void product(const float *a, const float *b, float *c, int rows, int side) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= rows * side) return;
  float sum = 0;
  for (int k = 0; k < side; k++) sum += a[i / side * side + k] * b[k * side + i % side];
  c[i] = sum;
}

}  // namespace

cudaError_t yardstick_reduce(void *scratch, size_t size, const int *in, int *out, int n) {
  return cub::DeviceReduce::Sum(scratch, size, in, out, n);
}

cudaError_t yardstick_scan(void *scratch, size_t size, const int *in, int *out, int n) {
  return cub::DeviceScan::InclusiveSum(scratch, size, in, out, n);
}

cudaError_t yardstick_pack_odd(void *scratch, size_t size, const int *in, int *out, int *kept,
                               int n) {
  return cub::DeviceSelect::If(scratch, size, in, out, kept, n, IsOdd());
}

cudaError_t yardstick_histogram(void *scratch, size_t size, const unsigned char *in, unsigned *bins,
                                int n) {
  return cub::DeviceHistogram::HistogramEven(scratch, size, in, bins, BINS + 1, 0, BINS, n);
}

cudaError_t yardstick_sort(void *scratch, size_t size, const unsigned *in, unsigned *out, int n) {
  // CUB is tuned apart for each type of count, and gets the faster one.
  if (n >= LARGE_SORT) return cub::DeviceRadixSort::SortKeys(scratch, size, in, out, size_t(n));
  return cub::DeviceRadixSort::SortKeys(scratch, size, in, out, n);
}

cudaError_t yardstick_product(const float *a, const float *b, float *c, int rows, int side) {
  product<<<rows * side / THREADS + 1, THREADS>>>(a, b, c, rows, side);
  return cudaGetLastError();
}

int yardstick_cub_version(void) {
  return CUB_VERSION;
}

cudaError_t yardstick_compare(const int *a, const int *b, int n, int *first) {
  compare<<<n / THREADS + 1, THREADS>>>(a, b, n, first);
  return cudaGetLastError();
}
