#include "device/device.h"

#include <stdio.h>

#include "base/platform/thread.h"
#include "device/cuda_driver.h"
#include "device/gpu_builds.h"
#include "recorder/record.h"

static GpuInfo gpu;

static bool find_gpu(Error *error) {
  gpu.runtime_version = gpu_builds_version();
  gpu.built_with_cuda = gpu.runtime_version;
  if (!gpu.built_with_cuda)
    return error_set(error, ERROR_MACHINE, "this build has no CUDA support");
  const CudaDriver *driver = cuda_driver(error);
  if (!driver) return false;
  gpu.driver_version = driver->version;
  if (gpu.driver_version / 1000 < gpu.runtime_version / 1000)
    return error_set(error, ERROR_MACHINE, "the NVIDIA driver is too old for CUDA %d",
                     gpu.runtime_version / 1000);
  int device = driver->device;
  if (!CUDA_CALL(error, cuDeviceGetName, gpu.name, sizeof gpu.name, device) ||
      !CUDA_CALL(error, cuDeviceGetAttribute, &gpu.major, CUDA_MAJOR, device) ||
      !CUDA_CALL(error, cuDeviceGetAttribute, &gpu.minor, CUDA_MINOR, device) ||
      !CUDA_CALL(error, cuDeviceGetAttribute, &gpu.multiprocessors, CUDA_MULTIPROCESSORS, device) ||
      !CUDA_CALL(error, cuDeviceTotalMem_v2, &gpu.memory_bytes, device))
    return false;
  // A GPU that cannot load our kernels, such as a very old one, is as good as none.
  return gpu_kernel(GPU_TRACED, CATALOG_KERNELS[0].name, error) ||
         error_prefix(error, "the %s cannot run this build", gpu.name);
}

static void probe(void) {
  Error error;
  gpu.available = find_gpu(&error);
  if (!gpu.available) snprintf(gpu.absence, sizeof gpu.absence, "%s", error.message);
}

const GpuInfo *device_gpu(void) {
  static Once once = ONCE_INITIALIZER;
  thread_once(&once, probe);
  return &gpu;
}

const char *device_version_text(Arena *arena, int version) {
  return arena_printf(arena, "%d.%d", version / 1000, version % 1000 / 10);
}

const char *device_name(Backend backend) {
  return backend == BACKEND_CUDA ? device_gpu()->name : "CPU emulation";
}

bool device_choose(Backend wanted, Backend *chosen, Error *error) {
  *chosen = wanted != BACKEND_CPU && device_gpu()->available ? BACKEND_CUDA : BACKEND_CPU;
  if (wanted != BACKEND_CUDA || *chosen == BACKEND_CUDA) return true;
  return error_set(error, ERROR_MACHINE,
                   "cannot use --backend cuda: %s; --backend cpu runs the same kernels without it",
                   gpu.absence);
}
