#include "device/gpu_builds.h"

#include "base/platform/thread.h"
#include "base/resource.h"
#include "device/cuda_driver.h"

// From kernels/CMakeLists.txt, in order of their names. It is empty without CUDA.
extern const Resource FATBINS[];

int gpu_builds_version(void) {
  return UPSWEEP_CUDA_VERSION;
}

static void *module_of(GpuBuild build, Error *error) {
  static const int POSITIONS[GPU_BUILD_COUNT] = {
      [GPU_DROPPABLE] = 0, [GPU_PLAIN] = 1, [GPU_TRACED] = 2};
  static Mutex lock = MUTEX_INITIALIZER;
  static void *modules[GPU_BUILD_COUNT];
  if (!FATBINS[0].bytes) {
    error_set(error, ERROR_MACHINE, "this build has no CUDA support");
    return NULL;
  }
  mutex_lock(&lock);
  bool loaded = modules[build] || CUDA_CALL(error, cuModuleLoadData, &modules[build],
                                            FATBINS[POSITIONS[build]].bytes);
  mutex_unlock(&lock);
  return loaded ? modules[build] : NULL;
}

void *gpu_kernel(GpuBuild build, const char *name, Error *error) {
  void *module = module_of(build, error), *kernel = NULL;
  return module && CUDA_CALL(error, cuModuleGetFunction, &kernel, module, name) ? kernel : NULL;
}

bool gpu_set_variable(GpuBuild build, const char *name, const void *value, size_t size,
                      Error *error) {
  void *module = module_of(build, error), *address = NULL;
  return module && CUDA_CALL(error, cuModuleGetGlobal_v2, &address, NULL, module, name) &&
         CUDA_CALL(error, cuMemcpyHtoD_v2, address, value, size);
}

bool gpu_launch(void *kernel, Dim3 grid, Dim3 block, void *const *arguments, Error *error) {
  return CUDA_CALL(error, cuLaunchKernel, kernel, grid.x, grid.y, 1, block.x, block.y, 1, 0, NULL,
                   arguments, NULL);
}
