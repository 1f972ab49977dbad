#include "runtime/gpu/driver.h"

#include "base/platform/clock.h"
#include "device/cuda_driver.h"
#include "runtime/device.h"

// A launch that the interpreter has finished takes a GPU far less.
enum { MOST_SECONDS = 10 };

static const CudaDriver *cuda;
static const char *failure;
static bool is_hung;
static char device_name[256];
static void *started, *ended;

static bool succeeds(int status) {
  if (status && cuda->cuGetErrorName(status, &failure) != 0) failure = "an unknown error";
  return !status;
}

#define TRY(call) (!failure && succeeds(call))

// Addresses on the GPU are numbers to the interpreter, and pointers to the driver.
static void *pointer(uint64_t address) {
  return (void *)(uintptr_t)address;  // NOLINT(performance-no-int-to-ptr)
}

const char *driver_device_name(void) {
  static Error absence;
  if (!cuda && !(cuda = cuda_driver(&absence))) failure = absence.message;
  bool is_named =
      *device_name || TRY(cuda->cuDeviceGetName(device_name, sizeof device_name, cuda->device));
  return is_named ? device_name : NULL;
}

// Each host thread that launches must make the context its own.
bool driver_open(void) {
  static Error refusal;
  if (driver_device_name() && !failure && !cuda_enter(&refusal)) failure = refusal.message;
  return !failure &&
         (ended || (TRY(cuda->cuEventCreate(&started, 0)) && TRY(cuda->cuEventCreate(&ended, 0))));
}

const char *driver_failure(void) {
  return failure;
}

bool driver_recover(void) {
  if (ended && !is_hung && cuda->cuCtxSynchronize() == 0) failure = NULL;
  return !failure;
}

void *driver_load(const char *ptx) {
  void *module = NULL;
  return TRY(cuda->cuModuleLoadData(&module, ptx)) ? module : NULL;
}

uint64_t driver_variable(void *module, const char *symbol) {
  void *address = NULL;
  return !failure && cuda->cuModuleGetGlobal_v2(&address, NULL, module, symbol) == 0
             ? (uintptr_t)address
             : 0;
}

uint64_t driver_allocate(size_t size) {
  void *address = NULL;
  return TRY(cuda->cuMemAlloc_v2(&address, size)) ? (uintptr_t)address : 0;
}

void driver_free(uint64_t address) {
  if (address && !is_hung) cuda->cuMemFree_v2(pointer(address));
}

bool driver_upload(uint64_t to, const void *from, size_t size) {
  return TRY(cuda->cuMemcpyHtoD_v2(pointer(to), from, size));
}

bool driver_download(void *to, uint64_t from, size_t size) {
  return TRY(cuda->cuMemcpyDtoH_v2(to, pointer(from), size));
}

static bool start(void *function, const MachineLaunch *launch) {
  Dim3 grid = launch->grid, block = launch->block;
  unsigned shared = (unsigned)launch->shared_bytes;
  if (launch->is_cooperative)
    return TRY(cuda->cuLaunchCooperativeKernel(function, grid.x, grid.y, grid.z, block.x, block.y,
                                               block.z, shared, NULL, launch->arguments));
  return TRY(cuda->cuLaunchKernel(function, grid.x, grid.y, grid.z, block.x, block.y, block.z,
                                  shared, NULL, launch->arguments, NULL));
}

bool driver_launch(void *module, const MachineLaunch *launch, const Progress *progress,
                   double *seconds) {
  void *function = NULL;
  bool needs_more_shared =
      launch->kernel->shared_bytes + launch->shared_bytes > DEVICE_SHARED_A_BLOCK;
  if (!TRY(cuda->cuModuleGetFunction(&function, module, launch->kernel->symbol)) ||
      (needs_more_shared && !TRY(cuda->cuFuncSetAttribute(function, CUDA_DYNAMIC_SHARED_BYTES,
                                                          (int)launch->shared_bytes))) ||
      !TRY(cuda->cuEventRecord(started, NULL)) || !start(function, launch) ||
      !TRY(cuda->cuEventRecord(ended, NULL)))
    return false;
  double deadline = clock_seconds() + MOST_SECONDS;
  int status;
  while ((status = cuda->cuEventQuery(ended)) == CUDA_NOT_READY) {
    is_hung = clock_seconds() > deadline || progress_cancelled(progress);
    if (is_hung) {
      failure = "it did not end";
      return false;
    }
    clock_sleep(50e-6);
  }
  float milliseconds = 0;
  if (!TRY(status) || !TRY(cuda->cuEventElapsedTime(&milliseconds, started, ended))) return false;
  *seconds = milliseconds * 1e-3;
  return true;
}
