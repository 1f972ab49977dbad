#include "device/cuda_driver.h"

#include <string.h>

#include "base/platform/library.h"
#include "base/platform/thread.h"

static CudaDriver driver;
static void *context;
static Error absence, no_context;

static void find(void *variable, const char *name) {
  LibraryFunction function = library_function(LIBRARY_CUDA_DRIVER, name, &(Error){0});
  if (!function)
    error_set(&absence, ERROR_MACHINE, "the NVIDIA driver is too old to have %s", name);
  memcpy(variable, &function, sizeof function);
}

static void load(void) {
  if (!library_load(LIBRARY_CUDA_DRIVER, &(Error){0})) {
    error_set(&absence, ERROR_MACHINE, "no NVIDIA driver was found");
    return;
  }
#define FIND(name, parameters) find(&driver.name, #name);
  CUDA_FUNCTIONS(FIND)
  if (absence.kind) return;
  int status = driver.cuInit(0);
  if (status == CUDA_NO_DEVICE)
    error_set(&absence, ERROR_MACHINE, "no NVIDIA GPU was found");
  else if (cuda_succeeded(status, "cuInit", &absence) &&
           cuda_succeeded(driver.cuDeviceGet(&driver.device, 0), "cuDeviceGet", &absence))
    driver.cuDriverGetVersion(&driver.version);
}

const CudaDriver *cuda_driver(Error *error) {
  static Once once = ONCE_INITIALIZER;
  thread_once(&once, load);
  if (!absence.kind) return &driver;
  *error = absence;
  return NULL;
}

static void make_context(void) {
  cuda_succeeded(driver.cuDevicePrimaryCtxRetain(&context, driver.device),
                 "cuDevicePrimaryCtxRetain", &no_context);
}

bool cuda_enter(Error *error) {
  static Once once = ONCE_INITIALIZER;
  if (!cuda_driver(error)) return false;
  thread_once(&once, make_context);
  if (!no_context.kind)
    return cuda_succeeded(driver.cuCtxSetCurrent(context), "cuCtxSetCurrent", error);
  *error = no_context;
  return false;
}

bool cuda_succeeded(int status, const char *what, Error *error) {
  if (!status) return true;
  const char *words = NULL;
  driver.cuGetErrorString(status, &words);
  return error_set(error, ERROR_MACHINE, "CUDA failed in %s: %s", what,
                   words ? words : "an unknown error");
}

bool cuda_fill(void *memory, unsigned char byte, size_t size, Error *error) {
  return CUDA_CALL(error, cuMemsetD8Async, memory, byte, size, NULL);
}

// Freeing fails only after a fault that has already been reported.
void cuda_free(void *memory) {
  if (memory && cuda_enter(&(Error){0})) driver.cuMemFree_v2(memory);
}
