// How large an input an algorithm takes.
#include "base/integers.h"
#include "catalog/catalog.h"
#include "device/device.h"

int catalog_limit(const Algorithm *algorithm, bool counts_only, Backend backend) {
  if (!counts_only || !algorithm->max_counted_n) return algorithm->max_n;
  bool on_gpu = backend == BACKEND_CUDA || (backend == BACKEND_AUTO && device_gpu()->available);
  return int_min(algorithm->max_counted_n, on_gpu ? MAX_COUNTED_N_GPU : MAX_COUNTED_N_CPU);
}
