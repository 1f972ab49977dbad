#include "device/device.h"

#include <stdio.h>
#include "base/platform/thread.h"

static GpuInfo gpu;

static void note_absence(const char *why) {
  snprintf(gpu.absence, sizeof gpu.absence, "%s", why);
}

#ifdef UPSWEEP_HAS_CUDA

#include "device/cuda_call.h"
#include "recorder/record.h"

static bool find_gpu(Error *error) {
  if (!CUDA_CALL(error, cudaRuntimeGetVersion, &gpu.runtime_version))
    gpu.runtime_version = CUDART_VERSION;
  if (!CUDA_CALL(error, cudaDriverGetVersion, &gpu.driver_version)) return false;
  if (gpu.driver_version == 0) return error_set(error, ERROR_MACHINE, "no NVIDIA driver was found");

  int count = 0;
  cudaError_t status = cudaGetDeviceCount(&count);
  if (status == cudaErrorNoDevice)
    return error_set(error, ERROR_MACHINE, "no NVIDIA GPU was found");
  if (status == cudaErrorInsufficientDriver)
    return error_set(error, ERROR_MACHINE, "the NVIDIA driver is too old for CUDA %d",
                     CUDART_VERSION / 1000);
  struct cudaDeviceProp properties;
  if (!cuda_succeeded(status, "cudaGetDeviceCount", error) ||
      !CUDA_CALL(error, cudaGetDeviceProperties, &properties, 0))
    return false;
  snprintf(gpu.name, sizeof gpu.name, "%s", properties.name);
  gpu.major = properties.major;
  gpu.minor = properties.minor;
  gpu.multiprocessors = properties.multiProcessorCount;
  gpu.memory_bytes = properties.totalGlobalMem;

  // A GPU that cannot load our kernels, such as a very old one, is as good as none.
  struct cudaFuncAttributes attributes;
  return CUDA_CALL(error, cudaFuncGetAttributes, &attributes, CUDA_KERNELS[0].function) ||
         error_prefix(error, "the %s cannot run this build", gpu.name);
}

static void probe(void) {
  Error error;
  gpu.built_with_cuda = true;
  gpu.available = find_gpu(&error);
  if (!gpu.available) note_absence(error.message);
}

#else

static void probe(void) {
  note_absence("this build has no CUDA support");
}

#endif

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
