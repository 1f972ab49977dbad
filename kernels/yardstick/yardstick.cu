#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>
#include <cub/version.cuh>

#include "yardstick.h"

namespace {

struct IsOdd {
  __device__ bool operator()(int value) const {
    return value & 1;
  }
};

__global__ void compare(const int *a, const int *b, int n, int *first) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && a[i] != b[i]) atomicMin(first, i);
}

}  // namespace

cudaError_t yardstick_reduce(void *scratch, size_t *size, const int *in, int *out, int n) {
  return cub::DeviceReduce::Sum(scratch, *size, in, out, n);
}

cudaError_t yardstick_scan(void *scratch, size_t *size, const int *in, int *out, int n) {
  return cub::DeviceScan::InclusiveSum(scratch, *size, in, out, n);
}

cudaError_t yardstick_pack_odd(void *scratch, size_t *size, const int *in, int *out, int *kept,
                               int n) {
  return cub::DeviceSelect::If(scratch, *size, in, out, kept, n, IsOdd());
}

int yardstick_cub_version(void) {
  return CUB_VERSION;
}

cudaError_t yardstick_compare(const int *a, const int *b, int n, int *first) {
  constexpr int THREADS = 256;
  compare<<<n / THREADS + 1, THREADS>>>(a, b, n, first);
  return cudaGetLastError();
}
